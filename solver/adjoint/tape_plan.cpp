#include "adjoint/tape_plan.h"

#include <fmt/format.h>

#include "engine/shard_state.h"
#include "plan/devices.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

Index frame_bytes_of(const Model& model, const ShardPlan& shard) {
  return shard.counts.correlations * value_bytes(model);
}

Index state_bytes(const Model& model, const ShardPlan& shard) {
  return with_precision(model, [&]<class Real>(Real /*zero*/) {
    Arena arena;
    Index bytes = 0;
    for (const Bytes part : changing_memory(ShardBuffers<Real>(shard, arena), 0, 0)) {
      bytes += model.field_sets * part.size();
    }
    return bytes;
  });
}

// Each shard's.
std::vector<Index> lay_out_tape(const PlanData& plan, TapePlan& tape) {
  constexpr Index kShortestWindow = 8;
  const Model& model = *plan.model;
  tape.window = model.stop.last_step;
  for (const ShardPlan& shard : plan.shards) {
    const Index frame = frame_bytes_of(model, shard);
    if (frame == 0) continue;
    tape.window =
        std::min(tape.window,
                 std::max(kShortestWindow, tape.checkpoints * state_bytes(model, shard) / frame));
  }
  std::vector<Index> bytes;
  for (const ShardPlan& shard : plan.shards) {
    Arena arena;
    const TapeBuffers counted(model, shard, tape, arena);
    tape.bytes += bytes.emplace_back(arena.used());
  }
  return bytes;
}

// Why the tape does not fit, if it does not.
std::string shortage_of(const PlanConfig& config, const std::vector<Index>& bytes) {
  constexpr double kUsable = 0.95;
  for (std::size_t device = 0; device < config.devices.size(); ++device) {
    double needed = 0;
    for (std::size_t n = 0; n < bytes.size(); ++n) {
      if (!same_hardware(config, device, config.shards[n].device)) continue;
      needed += static_cast<double>(config.shards[n].bytes + bytes[n]);
    }
    const double free = kUsable * static_cast<double>(config.devices[device].free_bytes);
    if (needed <= free) continue;
    return fmt::format("{} needs {}, and has {} to give", config.devices[device].name(),
                       show_bytes(needed), show_bytes(free));
  }
  return "";
}

}  // namespace

TapeBuffers::TapeBuffers(const Model& model, const ShardPlan& shard, const TapePlan& plan,
                         Arena& arena)
    : frame_bytes(frame_bytes_of(model, shard)),
      states(plan.checkpoints + 1),
      forward(arena.take<std::byte>((plan.window + 1) * frame_bytes)),
      adjoint(arena.take<std::byte>(kAdjointFrames * frame_bytes)) {
  const Index bytes = state_bytes(model, shard);
  for (Bytes& state : states) state = arena.take<std::byte>(bytes);
}

TapePlan plan_tape(const PlanData& plan) {
  constexpr std::int64_t kUsualCheckpoints = 16;
  const std::optional<std::int64_t> asked = plan.model->spec().optimization.checkpoints;
  for (auto count = static_cast<int>(asked.value_or(kUsualCheckpoints));; --count) {
    TapePlan tape{count};
    const std::string shortage = shortage_of(plan.config, lay_out_tape(plan, tape));
    if (shortage.empty()) return tape;
    if (!asked && count > 1) continue;
    throw InputError("optimization.checkpoints",
                     fmt::format("not enough memory for {}: {}", count, shortage));
  }
}

}  // namespace yeescope
