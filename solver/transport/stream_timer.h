#pragma once

#include <array>
#include <memory>
#include <vector>

#include "backend/device.h"

namespace yeescope {

/// Adds up how long stretches of a stream's work take, by events, without ever waiting for them.
/// Until it is given a device, it does nothing.
class StreamTimer {
 public:
  void enable(Device& device) { device_ = &device; }
  [[nodiscard]] bool enabled() const { return device_ != nullptr; }

  /// Starts a stretch, or ends the one that was started.
  void mark(Stream& stream) {
    if (device_ == nullptr) return;
    if (used_ == marks_.size()) marks_.push_back(device_->make_timed_event());
    stream.record(*marks_[used_++]);
  }
  /// Counts the stretches so far, which must all be done.
  void collect() {
    for (std::size_t n = 0; n < used_; n += 2) seconds_ += marks_[n + 1]->seconds_since(*marks_[n]);
    used_ = 0;
  }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  Device* device_ = nullptr;
  std::vector<std::unique_ptr<Event>> marks_;
  std::size_t used_ = 0;
  double seconds_ = 0;
};

struct ShardTimers {
  StreamTimer compute;
  StreamTimer between_shards;
  StreamTimer between_ranks;
  StreamTimer exposed;  ///< What the shard's own stream spends waiting for halos.

  void enable(Device& device) {
    for (StreamTimer* timer : all()) timer->enable(device);
  }
  void collect() {
    for (StreamTimer* timer : all()) timer->collect();
  }

 private:
  std::array<StreamTimer*, 4> all() {
    return {&compute, &between_shards, &between_ranks, &exposed};
  }
};

}  // namespace yeescope
