#pragma once

#include "plan/arena.h"
#include "plan/plan_data.h"

namespace yeescope {

/// The adjoint's frames that wait to be multiplied together.
inline constexpr Index kAdjointFrames = 16;

/// The memory of the exact adjoint. None of it depends on how many steps a run takes.
struct TapePlan {
  int checkpoints = 0;
  Index window = 0;  ///< The steps for which the designs' E is held.
  Index bytes = 0;   ///< On all the devices.
};

/// The window takes as much memory as the checkpoints. Throws `InputError` if they do not fit.
TapePlan plan_tape(const PlanData& plan);

/// One shard's part of it.
struct TapeBuffers {
  TapeBuffers(const Model& model, const ShardPlan& shard, const TapePlan& plan, Arena& arena);

  Index frame_bytes;
  std::vector<Bytes> states;  ///< The checkpoints, and then the adjoint's own.
  Bytes forward;
  Bytes adjoint;
};

}  // namespace yeescope
