#include "yeescope/meshed.h"

#include <algorithm>
#include <stdexcept>

#include "mesh/averaging.h"
#include "plan/plan_data.h"

namespace yeescope {
namespace {

int substance_of_cell(const Geometry& geometry, const Stack& stack, const YeeIndex& index) {
  const Grid& grid = geometry.grid();
  Vec3 centre;
  for (int a = 0; a < 3; ++a) {
    // An absorbing layer continues the cell next to it.
    const IndexRange physical = grid[a].physical_cells();
    centre[a] =
        grid[a].position(Stagger::cell, std::clamp(index[a], physical.begin, physical.end - 1));
  }
  int substance = stack.base;
  for (const Body* body : stack.bodies) {
    if (geometry.fills(*body, centre)) substance = body->substance;
  }
  return substance;
}

MeshedCell mesh_cell(const Geometry& geometry, Averager& averager, const Stack& stack,
                     const YeeIndex& index) {
  MeshedCell cell{.material = substance_of_cell(geometry, stack, index)};
  for (int a = 0; a < 3; ++a) {
    const Response electric = averager.at(stack, component_of(kElectric, a), index);
    const Response magnetic = averager.at(stack, component_of(kMagnetic, a), index);
    cell.permittivity[a] = static_cast<float>(electric.constant);
    cell.permeability[a] = static_cast<float>(magnetic.constant);
    cell.conductivity[a] = static_cast<float>(electric.conductivity);
    cell.metal[a] = electric.metal;
  }
  return cell;
}

}  // namespace

std::array<GridLines, 3> grid_lines_of(const Plan& plan) {
  std::array<GridLines, 3> axes;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = model_of(plan).grid()[a];
    axes[a].layers = {axis.face(0).layers, axis.face(1).layers};
    for (int n = 0; n <= axis.cells(); ++n) {
      axes[a].lines.push_back(axis.position(Stagger::node, n));
    }
  }
  return axes;
}

MeshedCells mesh_cells(const Plan& plan, const std::array<std::vector<int>, 3>& indices) {
  const Geometry& geometry = model_of(plan).geometry;
  const Grid& grid = geometry.grid();
  for (int a = 0; a < 3; ++a) {
    if (std::ranges::any_of(indices[a], [&](int n) { return n < 0 || n >= grid[a].cells(); })) {
      throw std::out_of_range("mesh_cells: an index lies outside the grid");
    }
  }
  const auto reach = [&](int axis, int index) {
    return geometry.influence(axis,
                              {std::max(0, index - 1), std::min(index + 2, grid[axis].cells())});
  };
  MeshedCells meshed;
  for (const Substance& substance : geometry.substances()) {
    meshed.materials.push_back(substance.name);
  }
  Averager averager(geometry);
  Stack here;
  for (const int k : indices[2]) {
    const Stack plane =
        geometry.everything().narrowed({grid[0].domain(), grid[1].domain(), reach(2, k)});
    for (const int j : indices[1]) {
      const Stack row = plane.narrowed({grid[0].domain(), reach(1, j), reach(2, k)});
      for (const int i : indices[0]) {
        row.narrow({reach(0, i), reach(1, j), reach(2, k)}, here);
        meshed.cells.push_back(mesh_cell(geometry, averager, here, {i, j, k}));
      }
    }
  }
  return meshed;
}

}  // namespace yeescope
