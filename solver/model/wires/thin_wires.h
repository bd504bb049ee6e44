// Thin wires. The grid carries a wire's current as if the wire were about 0.65 cell in radius. What
// lies between that radius and the true one is a transmission line, in series with the field.
#pragma once

#include <span>

#include "model/lumped/gaps.h"

namespace yeescope {

/// Adds the wires' segments and nodes, and gives a branch to each gap that is on a wire.
void lay_wires(const SceneSpec& scene, double time_step, std::span<PlacedGap> gaps, EdgeGrid& edges,
               Branches& branches, std::vector<std::string>& warnings);

}  // namespace yeescope
