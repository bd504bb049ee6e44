#include "engine/capture.h"

#include <bit>

namespace yeescope {
namespace {

Index captured_bytes(const Model& model, const ShardPlan& shard, std::size_t monitor) {
  const Index count = shard.values_of(monitor).second;
  return count * value_bytes(model) * (model.monitors.list[monitor].band < 0 ? 1 : 2);
}

}  // namespace

Capture::Capture(const Ensemble& ensemble, CaptureRequest request, Worker& worker, const Take& take)
    : ensemble_(ensemble), request_(std::move(request)), worker_(worker) {
  for (Slot& slot : slots_) {
    slot.job.work = [take, &slot] { take(slot.captured); };
    for (std::size_t shard = 0; shard < ensemble.plan.shards.size(); ++shard) {
      make_room(slot, shard);
    }
  }
}

void Capture::make_room(Slot& slot, std::size_t shard) const {
  const PlanData& plan = ensemble_.plan;
  auto& parts = slot.captured.parts.emplace_back(request_.monitors.size());
  const Shard* own = ensemble_.find(shard);
  if (own == nullptr && !(request_.gathered && ensemble_.group.is_root())) return;
  Device& device = own != nullptr ? own->device() : *ensemble_.devices.front();
  for (std::size_t m = 0; m < parts.size(); ++m) {
    const Index bytes = captured_bytes(*plan.model, plan.shards[shard], request_.monitors[m]);
    if (bytes == 0) continue;
    parts[m] = std::span(slot.memory.emplace_back(device.allocate_staging(bytes)).get(), bytes);
    if (request_.gathered) ensemble_.route_to_root(shard, parts[m], slot.messages);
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

bool Capture::due(const Batch& batch, Index steps) const {
  if (request_.turn.value_or(batch.turn()) != batch.turn()) return false;
  Index every = request_.every;
  if (request_.thin_after && steps > *request_.thin_after) {
    every *= 8 * static_cast<Index>(std::bit_floor<std::uint64_t>(steps / *request_.thin_after));
  }
  return steps % every == 0 || (request_.in_pairs && (steps + 1) % every == 0);
}

void Capture::stage(const Batch& batch, Index steps) {
  Slot& slot = slots_[staged_ % kCaptureSlots];
  if (staged_ - handed_ == kCaptureSlots) {
    ensemble_.synchronize();
    hand_over();
  }
  // The others' workers have nothing to do, and must not make rank 0 drop a frame.
  if (request_.may_drop &&
      ensemble_.group.any_of(ensemble_.group.is_root() && worker_.is_pending(slot.job))) {
    ++dropped_;
    return;
  }
  worker_.wait(slot.job);
  slot.captured.step = request_.turn ? steps : batch.earlier() + steps;
  for (std::size_t s = 0; s < ensemble_.shards.size(); ++s) {
    const auto& parts = slot.captured.parts[ensemble_.first_shard + s];
    for (std::size_t m = 0; m < parts.size(); ++m) {
      ensemble_.shards[s]->capture(request_.monitors[m], parts[m]);
    }
  }
  ++staged_;
}

void Capture::hand_over() {
  for (; handed_ < staged_; ++handed_) {
    Slot& slot = slots_[handed_ % kCaptureSlots];
    if (!slot.messages.empty()) ensemble_.group.trade(slot.messages);
    worker_.give(slot.job);
  }
}

void Capture::drain() {
  for (Slot& slot : slots_) worker_.wait(slot.job);
}

}  // namespace yeescope
