#pragma once

#include <string>
#include <vector>

#include "mesh/geometry.h"

namespace yeescope {

/// Refuses an object that would leave no trace on the grid, and warns of one that is hidden or cut.
void check_visibility(const Geometry& geometry, const Units& units,
                      std::vector<std::string>& warnings);

}  // namespace yeescope
