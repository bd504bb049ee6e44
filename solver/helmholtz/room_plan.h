#pragma once

#include "helmholtz/enclosure.h"
#include "helmholtz/kernels/sums.h"
#include "plan/arena.h"
#include "plan/plan_data.h"

namespace yeescope::helmholtz {

/// Each shard holds the whole wall, and sums for its own targets: the nodes of some patches, and
/// then a share of any other points.
struct WallShard {
  IndexRange nodes;
  Index most_targets = 0;
  Index most_pairs = 0;
};

struct RoomPlan {
  Enclosure room;
  std::vector<WallShard> shards{};
};

struct WallBuffers {
  WallBuffers(const Enclosure& room, const WallShard& shard, Arena& arena);

  DeviceView<Target> nodes;
  DeviceView<double> areas;
  DeviceView<Point> centres;
  DeviceView<Density<double>> densities;
  Bytes packed;  ///< `FarNode`s, in the far sum's precision.
  DeviceView<Target> targets;
  DeviceView<int> first_pairs;
  DeviceView<NearPair> pairs;
  DeviceView<Weights<double>> weights;
  DeviceView<Sums<double>> far_parts;
  DeviceView<Sums<double>> near_sums;
  DeviceView<Sums<double>> totals;
};

/// The most vectors that GMRES keeps before it starts again.
inline constexpr int kRestart = 500;

PlanData plan_room(Enclosure room, const PlanOptions& options, const Machine& machine);

}  // namespace yeescope::helmholtz
