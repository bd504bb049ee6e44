#pragma once

#include <span>

#include "mesh/geometry.h"
#include "yeescope/frames.h"

namespace yeescope {

/// A channel for each design, with `density` and `gradient` at the centres of its pixels, and a
/// slice through any that is not flat. An empty `gradient` gives zeros.
Frame design_frame(const SceneSpec& scene, const Geometry& geometry, std::int64_t iteration,
                   std::span<const double> meshed, std::span<const double> gradient);

}  // namespace yeescope
