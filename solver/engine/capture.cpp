#include "engine/capture.h"

namespace yeescope {

Capture::Capture(const Ensemble& ensemble, std::vector<std::size_t> monitors, Index every,
                 bool may_drop, Worker& worker, const Take& take)
    : ensemble_(ensemble),
      monitors_(std::move(monitors)),
      every_(every),
      may_drop_(may_drop),
      worker_(worker) {
  for (Slot& slot : slots_) {
    slot.job.work = [take, &slot] { take(slot.captured); };
    for (const auto& shard : ensemble.shards) {
      auto& parts = slot.captured.parts.emplace_back();
      for (const std::size_t monitor : monitors_) {
        const Index bytes = shard->capture_size(monitor);
        slot.memory.push_back(bytes > 0 ? shard->device().allocate_staging(bytes) : nullptr);
        parts.emplace_back(slot.memory.back().get(), bytes);
      }
    }
  }
}

// After an error elsewhere, a second one here must not hide it.
Capture::~Capture() {
  try {
    worker_.call([] {});
    if (handed_ < staged_) ensemble_.synchronize();
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
}

void Capture::stage(Index steps) {
  Slot& slot = slots_[staged_ % kCaptureSlots];
  if (staged_ - handed_ == kCaptureSlots) {
    ensemble_.synchronize();
    hand_over();
  }
  if (may_drop_ && worker_.is_pending(slot.job)) {
    ++dropped_;
    return;
  }
  worker_.wait(slot.job);
  slot.captured.step = steps;
  for (std::size_t s = 0; s < ensemble_.shards.size(); ++s) {
    for (std::size_t m = 0; m < monitors_.size(); ++m) {
      ensemble_.shards[s]->capture(monitors_[m], slot.captured.parts[s][m]);
    }
  }
  ++staged_;
}

void Capture::hand_over() {
  for (; handed_ < staged_; ++handed_) worker_.give(slots_[handed_ % kCaptureSlots].job);
}

void Capture::drain() {
  for (Slot& slot : slots_) worker_.wait(slot.job);
}

}  // namespace yeescope
