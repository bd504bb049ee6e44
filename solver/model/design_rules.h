#pragma once

#include "mesh/geometry.h"

namespace yeescope {

/// Refuses designs that cannot be meshed. What cannot be differentiated is in adjoint/refusals.h.
void check_designs(const SceneSpec& scene, const Geometry& geometry);

}  // namespace yeescope
