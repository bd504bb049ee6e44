#pragma once

#include <vector>

#include "mesh/grid.h"
#include "model/patch.h"

namespace yeescope {

/// Every `stride`-th grid line in a region, and the last. Along an axis where the region holds no
/// line, its middle.
Coordinates lattice_in(const Grid& grid, const Bounds& region, Index stride = 1);

/// A patch for each component, all interpolated to the same points.
std::vector<Patch> collocated_patches(const Grid& grid, const Coordinates& lattice,
                                      const std::vector<Component>& components);

}  // namespace yeescope
