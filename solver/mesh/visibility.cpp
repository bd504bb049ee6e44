#include "mesh/visibility.h"

#include <fmt/format.h>

#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Whether any edge in a block of indices lies in the body. Halving skips the empty parts.
bool holds_an_edge(const Geometry& geometry, const Body& body, std::array<IndexRange, 3> block) {
  Bounds box;
  for (int a = 0; a < 3; ++a) box[a] = geometry.influence(a, block[a]);
  if (body.shape->classify(box) == Overlap::outside) return false;
  IndexRange& longest = *std::ranges::max_element(block, {}, &IndexRange::size);
  if (longest.size() > 1) {
    const IndexRange whole = longest;
    longest.end = whole.begin + whole.size() / 2;
    if (holds_an_edge(geometry, body, block)) return true;
    longest = {longest.end, whole.end};
    return holds_an_edge(geometry, body, block);
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (const Vec3& point :
         geometry.beside(axis, {block[0].begin, block[1].begin, block[2].begin})) {
      if (geometry.touches(body, point)) return true;
    }
  }
  return false;
}

// Metal and sheets are not averaged, so they exist only on the edges that they hold.
void check_on_edges(const Geometry& geometry, const Body& body, const Units& units,
                    const std::string& path) {
  std::array<IndexRange, 3> block;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = geometry.grid()[a];
    const Interval span = body.shape->bounds()[a];
    if (axis.lines_in(span).empty()) {
      const Interval cell = axis.extent(Stagger::cell, axis.cell_at(span.low));
      throw InputError(path, fmt::format("the grid does not see it: along {} it lies between the "
                                         "lines at {} and {}; move it onto one, or add a line",
                                         kAxisNames[a], show(units, Quantity::length, cell.low),
                                         show(units, Quantity::length, cell.high)));
    }
    block[a] = {axis.cell_at(span.low), axis.cell_at(span.high) + 2};
  }
  if (!holds_an_edge(geometry, body, block)) {
    throw InputError(path, "the grid does not see it: it holds no cell edge; refine the grid");
  }
}

bool touch(const Bounds& a, const Bounds& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (a[axis].high < b[axis].low || a[axis].low > b[axis].high) return false;
  }
  return true;
}

bool meets_metal(const Geometry& geometry, std::size_t object) {
  const auto& bodies = geometry.bodies();
  const auto is_pec = [&](int substance) { return geometry.substances()[substance].pec; };
  for (std::size_t n = 0; n < object; ++n) {
    if (is_pec(bodies[n].substance) &&
        touch(bodies[n].shape->bounds(), bodies[object].shape->bounds())) {
      return true;
    }
  }
  return is_pec(geometry.everything().base);
}

void warn_of_seams(const Grid& grid, const Bounds& bounds, const std::string& path,
                   std::vector<std::string>& warnings) {
  for (int a = 0; a < 3; ++a) {
    const Interval domain = grid[a].domain();
    const bool spans = bounds[a].low <= domain.low && bounds[a].high >= domain.high;
    const bool sticks_out = bounds[a].low < domain.low || bounds[a].high > domain.high;
    if (grid[a].periodic() && sticks_out && !spans) {
      warnings.push_back(fmt::format(
          "{}: it is cut off at a periodic {} face; it returns at the other only if listed there",
          path, kAxisNames[a]));
    }
  }
}

// Below this radius, a rod at an angle can pass between the middles of the edges.
bool is_thinner_than_cells(const Grid& grid, const Shape& shape) {
  constexpr double kLeastRadius = 0.75;
  Vec3 cell;
  for (int a = 0; a < 3; ++a) {
    cell[a] = grid[a].extent(Stagger::cell, grid[a].cell_at(shape.bounds()[a].middle())).size();
  }
  std::ranges::sort(cell);
  return shape.curvature_radius() < kLeastRadius * cell[1];
}

// Only the topmost objects are tried, so that the time stays in proportion to the scene.
bool is_buried(const Geometry& geometry, std::size_t object) {
  const std::vector<Body>& bodies = geometry.bodies();
  constexpr std::size_t kMostTried = 256;
  Bounds bounds = bodies[object].shape->bounds();
  for (int a = 0; a < 3; ++a) {
    // A sheet shows unless both of its sides are covered.
    const Interval domain = geometry.grid()[a].domain();
    const double margin = bounds[a].flat() ? Axis::kSnap * geometry.grid()[a].smallest_cell() : 0;
    bounds[a] = {std::max(domain.low, bounds[a].low - margin),
                 std::min(domain.high, bounds[a].high + margin)};
  }
  const std::size_t first =
      std::max(object + 1, bodies.size() - std::min(bodies.size(), kMostTried));
  for (std::size_t n = first; n < bodies.size(); ++n) {
    if (bodies[n].shape->classify(bounds) == Overlap::inside) return true;
  }
  return false;
}

}  // namespace

void check_visibility(const Geometry& geometry, const Units& units,
                      std::vector<std::string>& warnings) {
  for (std::size_t n = 0; n < geometry.bodies().size(); ++n) {
    const Body& body = geometry.bodies()[n];
    const std::string path = item_path("objects", n);
    if (body.shape->classify(domain_of(geometry.grid())) == Overlap::outside) {
      throw InputError(path, "the grid does not see it: it lies outside the domain");
    }
    const bool pec = geometry.substances()[body.substance].pec;
    const bool flat = flat_axes(body.shape->bounds()) > 0;
    if (flat && !pec && !meets_metal(geometry, n)) {
      throw InputError(path, "the grid does not see it: only pec can be without thickness");
    }
    if (flat || pec) check_on_edges(geometry, body, units, path);
    if (pec && is_thinner_than_cells(geometry.grid(), *body.shape)) {
      warnings.push_back(path +
                         ": this metal is too thin for its cells: its radius is lost, and at an "
                         "angle it may fall apart");
    }
    warn_of_seams(geometry.grid(), body.shape->bounds(), path, warnings);
    if (is_buried(geometry, n)) {
      warnings.push_back(path + ": a later object covers all of it");
    }
  }
}

}  // namespace yeescope
