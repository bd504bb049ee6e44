#pragma once

#include <array>

#include "mesh/axis.h"
#include "yeescope/scene_spec.h"

namespace yeescope {

inline constexpr int kMaxAxisCells = 1'000'000;
inline constexpr Index kMaxPlaneCells = 150'000'000;  ///< Across x, with each row's padding.

using Grid = std::array<Axis, 3>;
using YeeIndex = std::array<int, 3>;

struct AutomaticAxis;

/// `automatic` has the lines of each axis that has neither its own nor a step.
Grid make_grid(const SceneSpec& scene, const std::array<AutomaticAxis, 3>& automatic);

/// The cell sides that bound the time step.
Vec3 courant_cells(const Grid& grid);

inline Index cell_count(const Grid& grid) {
  return Index{grid[0].computed_cells()} * grid[1].computed_cells() * grid[2].computed_cells();
}

/// Calls `visit(index, weight)` for each value that has a weight in a blend along all three axes.
template <class Visit>
void for_each_corner(const std::array<Blend<double>, 3>& blends, const Visit& visit) {
  for (int corner = 0; corner < 8; ++corner) {
    YeeIndex index{};
    double weight = 1;
    for (int a = 0; a < 3; ++a) {
      index[a] = blends[a].index[corner >> a & 1];
      weight *= blends[a].weight[corner >> a & 1];
    }
    if (weight != 0) visit(index, weight);
  }
}

Bounds domain_of(const Grid& grid);
/// The box between two corners, with faces that nearly lie on grid lines moved onto them.
Bounds snapped(const Grid& grid, const Vec3& min, const Vec3& max);
Vec3 position_of(const Grid& grid, Component component, const YeeIndex& index);

}  // namespace yeescope
