// Wires cut into segments of about a cell.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/lumped/gaps.h"

namespace yeescope {

inline constexpr std::size_t kMaxWireSegments = 50'000;

struct WireSegment {
  std::size_t wire = 0;      ///< Whose radius and metal it has.
  std::vector<Vec3> path{};  ///< In indices, from its tail to its head.
  double length = 0;
  std::array<int, 2> joints{};
  int gap = -1;  ///< The one that it is, if any.
};

struct WireJoint {
  int segments = 0;  ///< How many end in it.
  bool grounded = false;
  std::optional<YeeIndex> contact{};  ///< A node of metal, to which a lead carries its current.
};

struct SegmentedWires {
  std::vector<WireSegment> segments;
  std::vector<WireJoint> joints;
  std::vector<std::vector<WireStretch>> stretches;  ///< By wire. Each `branch` is a segment.
};

/// Each gap that is on a wire becomes one segment. Others are `shortest` or longer where they can.
SegmentedWires segment_wires(const SceneSpec& scene, std::span<const PlacedGap> gaps,
                             double shortest, EdgeGrid& edges);

}  // namespace yeescope
