#include "mesh/visibility.h"

#include <fmt/format.h>

#include <set>
#include <span>

#include "mesh/narrow_strokes.h"
#include "mesh/thin_walls.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Whether any edge in a block of indices lies in the body. Halving skips the empty parts.
bool holds_an_edge(const Geometry& geometry, const Body& body, std::array<IndexRange, 3> block) {
  if (body.shape->classify(geometry.influence(block)) == Overlap::outside) return false;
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

std::array<IndexRange, 3> block_of(const Grid& grid, const Body& body) {
  std::array<IndexRange, 3> block;
  for (int a = 0; a < 3; ++a) {
    const Interval span = body.shape->bounds()[a];
    block[a] = {grid[a].cell_at(span.low), grid[a].cell_at(span.high) + 2};
  }
  return block;
}

// Metal and sheets are not averaged, so they exist only on the edges that they hold.
void check_on_edges(const Geometry& geometry, const Body& body, const Units& units,
                    const std::string& path) {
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
  }
  if (!holds_an_edge(geometry, body, block_of(geometry.grid(), body))) {
    throw InputError(path, "the grid does not see it: it holds no cell edge; refine the grid");
  }
}

bool lies_over_metal(const Geometry& geometry, const Body& body) {
  const auto is_pec = [&](int substance) { return geometry.substances()[substance].pec; };
  const Stack near = geometry.near(body.shape->bounds());
  return is_pec(near.base) || std::ranges::any_of(near.bodies, [&](const Body* other) {
           return other < &body && is_pec(other->substance);
         });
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

// A cutout of metal is not averaged either. The first few stand for an array.
void warn_of_cutouts(const Geometry& geometry, const Part& part, bool averaged,
                     std::vector<std::string>& warnings) {
  constexpr std::size_t kMostTried = 16;
  const Bounds whole = bounds_of(part.solid);
  const Bounds reach = widened(whole, skin_of(whole) * Vec3{1, 1, 1});
  bool any_meets = false;
  bool lost = false;
  std::size_t tried = 0;
  for (const Solid& cutout : part.cutouts) {
    const Bounds bounds = bounds_of(cutout);
    if (!meet(bounds, reach) || (flat_axes(bounds) > 0 && flat_axes(whole) == 0)) continue;
    any_meets = true;
    if (averaged || ++tried > kMostTried) continue;
    const Body hole{make_shape(cutout, {&geometry.grid(), skin_of(whole)})};
    if (hole.shape->classify(domain_of(geometry.grid())) == Overlap::outside) continue;
    lost = lost || !holds_an_edge(geometry, hole, block_of(geometry.grid(), hole));
  }
  if (!any_meets) {
    warnings.push_back(part.path + ": nothing in \"subtract\" takes anything from it");
  }
  if (lost) warnings.push_back(part.path + ": a cutout holds no cell edge, so the grid closes it");
}

// The first few copies stand for an array.
void warn_of_strokes(const Geometry& geometry, const Part& part, IndexRange copies,
                     const Units& units, std::vector<std::string>& warnings) {
  constexpr int kMostTried = 16;
  const auto [strip, gap] = find_missed_strokes(
      geometry,
      std::span(geometry.bodies()).subspan(copies.begin, std::min(copies.size(), kMostTried)));
  if (strip) {
    warnings.push_back(fmt::format(
        "{}: a strip at {} is narrower than a cell, and is lost or broken; refine the grid there",
        part.path, show(units, *strip)));
  }
  if (gap) {
    warnings.push_back(fmt::format(
        "{}: a gap at {} is narrower than a cell, and the grid closes it; refine the grid there",
        part.path, show(units, *gap)));
  }
}

void check_body(const Geometry& geometry, std::size_t n, const Units& units, bool walls,
                std::vector<std::string>& warnings) {
  const Body& body = geometry.bodies()[n];
  const Part& part = geometry.structure().parts[body.part];
  const bool pec = geometry.substances()[body.substance].pec;
  const bool flat = flat_axes(body.shape->bounds()) > 0;
  if (!pec && (flat ? !lies_over_metal(geometry, body) : is_bare_surface(part.solid))) {
    throw InputError(part.path, "the grid does not see it: only pec can be without thickness");
  }
  if (flat || (pec && !walls)) check_on_edges(geometry, body, units, part.path);
  if (pec && is_thinner_than_cells(geometry.grid(), *body.shape)) {
    warnings.push_back(part.path +
                       ": this metal is too thin for its cells: its radius is lost, and at an "
                       "angle it may fall apart");
  }
  warn_of_seams(geometry.grid(), body.shape->bounds(), part.path, warnings);
}

void check_part(const Geometry& geometry, const Part& part, IndexRange copies, const Units& units,
                std::vector<std::string>& warnings) {
  if (copies.empty()) {
    throw InputError(part.path,
                     fmt::format("the grid does not see it: it lies outside the domain{}",
                                 part.cutouts.empty() ? "" : ", or is all subtracted"));
  }
  const Body& first = geometry.bodies()[copies.begin];
  const bool pec = geometry.substances()[first.substance].pec;
  const bool flat = flat_axes(first.shape->bounds()) > 0;
  const bool walls =
      first.walled && (is_bare_surface(part.solid) || has_thin_walls(geometry, first));
  if (walls) {
    warnings.push_back(
        part.path +
        ": where metal is thinner than a cell, it becomes a sheet of the nearest cell faces");
  }
  std::vector<std::string> own;
  bool buried = true;
  for (int n = copies.begin; n < copies.end; ++n) {
    check_body(geometry, n, units, walls, own);
    buried = buried && is_buried(geometry, n);
  }
  const std::set distinct(own.begin(), own.end());
  warnings.insert(warnings.end(), distinct.begin(), distinct.end());
  if (buried && part.is_object) warnings.push_back(part.path + ": a later object covers all of it");
  if (pec) warn_of_strokes(geometry, part, copies, units, warnings);
  if (!part.cutouts.empty()) warn_of_cutouts(geometry, part, !pec && !flat, warnings);
}

}  // namespace

void check_visibility(const Geometry& geometry, const Units& units,
                      std::vector<std::string>& warnings) {
  const Structure& structure = geometry.structure();
  warnings.insert(warnings.end(), structure.warnings.begin(), structure.warnings.end());
  IndexRange copies;
  for (int p = 0; p < std::ssize(structure.parts); ++p) {
    copies.begin = copies.end;
    while (copies.end < std::ssize(geometry.bodies()) && geometry.bodies()[copies.end].part == p) {
      ++copies.end;
    }
    check_part(geometry, structure.parts[p], copies, units, warnings);
  }
}

}  // namespace yeescope
