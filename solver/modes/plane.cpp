#include "modes/plane.h"

#include <fmt/format.h>

#include "yeescope/error.h"

namespace yeescope {

bool ModePlane::wraps(const Grid& grid, int axis) const {
  return grid[axis].periodic() && cells[axis == axes[0] ? 0 : 1].size() == grid[axis].cells();
}

IndexRange ModePlane::indices(const Grid& grid, Component component, int axis) const {
  const bool on_nodes = stagger_of(component, axis) == Stagger::node;
  if (axis == normal) return on_nodes ? IndexRange{node, node + 1} : IndexRange{cell, cell + 1};
  IndexRange range = cells[axis == axes[0] ? 0 : 1];
  if (on_nodes && !wraps(grid, axis)) ++range.end;
  return range;
}

YeeIndex ModePlane::index_of(Component component, const std::array<int, 2>& place) const {
  YeeIndex index{};
  index[normal] = stagger_of(component, normal) == Stagger::node ? node : cell;
  for (int n = 0; n < 2; ++n) index[axes[n]] = cells[n].begin + place[n];
  return index;
}

ModePlane lay_mode_plane(const Grid& grid, const Bounds& region, bool cell_after,
                         const std::string& path) {
  if (flat_axes(region) != 1) {
    throw InputError(path, R"(a mode needs a plane: "min" and "max" must agree along one axis, )"
                           "and differ along the other two");
  }
  ModePlane plane;
  plane.normal = flat_axis(region);
  plane.axes = {plane.normal == 0 ? 1 : 0, plane.normal == 2 ? 1 : 2};
  for (int n = 0; n < 2; ++n) {
    const int a = plane.axes[n];
    // Ties go outward, so that a symmetric plane stays symmetric.
    plane.cells[n] = {nearest_line(grid[a], region[a].low, 1),
                      nearest_line(grid[a], region[a].high, -1)};
    if (plane.cells[n].empty()) {
      throw InputError(
          path,
          fmt::format("the grid does not see it: it is under a cell wide along {}", kAxisNames[a]));
    }
  }
  if (plane.cell_count() > kMaxModePlaneCells) {
    throw InputError(path, fmt::format("the plane has {} cells, and modes are solved on at most {}",
                                       plane.cell_count(), kMaxModePlaneCells));
  }
  const Axis& across = grid[plane.normal];
  const double position = region[plane.normal].low;
  plane.node = nearest_line(across, position, position > across.domain().middle() ? 1 : -1);
  plane.cell = cell_after ? plane.node : plane.node - 1;
  plane.offset = position - across.position(Stagger::node, plane.node);
  return plane;
}

}  // namespace yeescope
