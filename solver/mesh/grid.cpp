#include "mesh/grid.h"

#include <fmt/format.h>

#include "mesh/automatic/automatic.h"
#include "mesh/faces.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::vector<double> even_lines(Interval domain, double step, int axis) {
  const char* path = "grid.step";
  const double cells = std::max(1.0, std::ceil(domain.size() / step - Axis::kSnap));
  if (cells > kMaxAxisCells) {
    throw InputError(path, fmt::format("this makes {:.3g} cells along {}, and the limit is {}",
                                       cells, kAxisNames[axis], kMaxAxisCells));
  }
  std::vector<double> lines(static_cast<std::size_t>(cells) + 1);
  for (std::size_t n = 0; n < lines.size(); ++n) {
    lines[n] = domain.low + domain.size() * (static_cast<double>(n) / cells);
  }
  lines.back() = domain.high;
  if (std::ranges::adjacent_find(lines, std::greater_equal{}) != lines.end()) {
    throw InputError(path, "the cells are too small to tell apart so far from the origin");
  }
  return lines;
}

std::vector<double> listed_lines(std::vector<double> lines, Interval domain, int axis,
                                 const Units& units) {
  const double first = lines[1] - lines[0];
  const double last = lines.back() - lines[lines.size() - 2];
  if (std::abs(lines.front() - domain.low) > Axis::kSnap * first ||
      std::abs(lines.back() - domain.high) > Axis::kSnap * last) {
    const auto length = [&](double value) { return show(units, Quantity::length, value); };
    throw InputError(fmt::format("grid.{}", kAxisNames[axis]),
                     fmt::format("the lines run from {} to {}, but the domain from {} to {}",
                                 length(lines.front()), length(lines.back()), length(domain.low),
                                 length(domain.high)));
  }
  lines.front() = domain.low;
  lines.back() = domain.high;
  return lines;
}

std::vector<double> lines_of(const SceneSpec& scene, int axis,
                             const std::vector<double>& automatic) {
  const GridSpec& grid = scene.grid;
  const Interval domain{scene.domain.min[axis], scene.domain.max[axis]};
  const std::vector<double>& listed = *std::array{&grid.x, &grid.y, &grid.z}[axis];
  if (!listed.empty()) return listed_lines(listed, domain, axis, scene.units);
  if (grid.step) return even_lines(domain, (*grid.step)[axis], axis);
  return automatic;
}

}  // namespace

Grid make_grid(const SceneSpec& scene, const AutomaticMesh& automatic) {
  Grid grid;
  for (int axis = 0; axis < 3; ++axis) {
    grid[axis] = make_axis(scene, axis, lines_of(scene, axis, automatic[axis].lines));
  }
  if (Index{grid[1].stored()} * round_up(grid[2].stored(), kAlignment) > kMaxPlaneCells) {
    throw InputError(
        "grid",
        fmt::format(
            "its {} x {} x {} cells would need {} of memory, and a y-z plane may hold at most {}",
            grid[0].cells(), grid[1].cells(), grid[2].cells(),
            show_bytes(24 * static_cast<double>(cell_count(grid))), kMaxPlaneCells));
  }
  return grid;
}

Vec3 courant_cells(const Grid& grid) {
  Vec3 cell{grid[0].smallest_cell(), grid[1].smallest_cell(), grid[2].smallest_cell()};
  // Nothing varies across a period of one cell, so making it thin should cost no steps.
  const auto varies = [&](int a) { return !grid[a].periodic() || grid[a].cells() > 1; };
  double finest = std::ranges::max(cell);
  for (int a = 0; a < 3; ++a) finest = varies(a) ? std::min(finest, cell[a]) : finest;
  for (int a = 0; a < 3; ++a) {
    // A Bloch phase does vary, as much as it would across a cell of this size.
    const double turning = cell[a] / std::abs(std::sin(grid[a].bloch_phase() / 2));
    cell[a] = std::min(std::max(cell[a], finest), turning);
  }
  return cell;
}

Bounds domain_of(const Grid& grid) {
  return {grid[0].domain(), grid[1].domain(), grid[2].domain()};
}

Bounds snapped(const Grid& grid, const Vec3& min, const Vec3& max) {
  Bounds bounds;
  for (int a = 0; a < 3; ++a) {
    bounds[a] = {grid[a].snap(min[a]), grid[a].snap(max[a])};
    if (bounds[a].size() < 1e-9 * grid[a].smallest_cell()) bounds[a].high = bounds[a].low;
  }
  return bounds;
}

Vec3 position_of(const Grid& grid, Component component, const YeeIndex& index) {
  Vec3 point;
  for (int a = 0; a < 3; ++a) point[a] = grid[a].position(stagger_of(component, a), index[a]);
  return point;
}

}  // namespace yeescope
