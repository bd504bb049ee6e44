// The work of a GPU's fused tiles in one step, over and above the bytes that they move.
#pragma once

#include "plan/shard_plan.h"
#include "plan/work.h"

namespace yeescope {

/// How a run sweeps its grid on a GPU.
struct Sweeping {
  const Model* model = nullptr;
  const DeviceInfo* device = nullptr;
  int steps = 1;      ///< The most in a sweep.
  double sweeps = 1;  ///< In a step.
};

/// Of one launch a sweep on some planes, with its partial tiles and its last, partial wave.
Tally launch_tile_work(const Sweeping& sweeping, const ShardPlan& shard, IndexRange planes);

/// Some planes' even share of the work of sweeping a long grid.
Tally plane_tile_work(const Sweeping& sweeping, const Layout& layout, const Tiling& tiling,
                      IndexRange planes);

}  // namespace yeescope
