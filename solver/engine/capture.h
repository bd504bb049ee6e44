#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/ensemble.h"
#include "engine/observer.h"
#include "engine/worker.h"

namespace yeescope {

/// What some monitors held at one step, on the host.
struct Captured {
  Index step = 0;
  /// By shard and monitor, the values or the sums of the shard's patches, one patch after another.
  /// They are empty for a shard whose parts this rank does not take.
  std::vector<std::vector<std::span<std::byte>>> parts{};

  /// A shard's part of one patch. `T` is a value or a phasor in the run's precision.
  template <class T>
  [[nodiscard]] const T* patch(std::size_t shard, std::size_t monitor,
                               std::span<const ShardPatch> patches, const ShardPatch& patch) const {
    return reinterpret_cast<const T*>(parts[shard][monitor].data()) +
           (patch.view.first - patches.front().view.first);
  }
};

struct CaptureRequest {
  std::vector<std::size_t> monitors;
  Index every = 1;
  bool gathered = false;  ///< Whether rank 0 takes the parts of all ranks, or each its own.
  bool may_drop = false;
  bool in_pairs = false;  ///< Whether the step before each is copied too.
  /// Without one it serves every turn, and its steps are counted from the start of the run.
  std::optional<int> turn{};
  /// Past this step copies come 8 times less often, and half as often again at each doubling.
  std::optional<Index> thin_after{};
};

/// Copies some monitors to the host every so many steps, and has a worker take them from there. The
/// copies ride on the shards' streams into a ring of slots, so the devices go on stepping.
class Capture final : public Observer {
 public:
  using Take = std::function<void(const Captured&)>;

  Capture(const Ensemble& ensemble, CaptureRequest request, Worker& worker, const Take& take);
  /// Waits for the devices and the worker to be done with its slots.
  ~Capture() override;
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  [[nodiscard]] bool due(const Batch& batch, Index steps) const override;
  [[nodiscard]] Index dropped() const { return dropped_; }

  /// With no slot free, it waits for one, or drops this copy.
  void stage(const Batch& batch, Index steps) override;
  /// Gives the worker what has been staged.
  void hand_over() override;
  /// Waits until the worker has taken all that it was given, and throws what it threw.
  void drain();

 private:
  struct Slot {
    Captured captured;
    std::vector<Allocation> memory;
    std::vector<Message> messages;
    Worker::Job job;
  };

  void make_room(Slot& slot, std::size_t shard) const;

  const Ensemble& ensemble_;
  CaptureRequest request_;
  Worker& worker_;
  std::array<Slot, kCaptureSlots> slots_;
  Index staged_ = 0;
  Index handed_ = 0;
  Index dropped_ = 0;
};

}  // namespace yeescope
