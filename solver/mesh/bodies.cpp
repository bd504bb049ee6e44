#include "mesh/bodies.h"

#include <fmt/format.h>

#include <map>

#include "mesh/automatic/automatic.h"
#include "scene/units.h"

namespace yeescope {
namespace {

double nearest_line(const Axis& axis, double x) {
  const Interval domain = axis.domain();
  const Interval cell = axis.extent(Stagger::cell, axis.cell_at(x));
  // A tie goes towards the middle of the domain, which keeps a symmetric scene symmetric.
  const double leaning = x + std::copysign(Axis::kSnap * cell.size(), domain.middle() - x);
  return std::clamp(leaning < cell.middle() ? cell.low : cell.high, domain.low, domain.high);
}

// The axes along which a plate, a strip or a square wire is thinner than its cell.
std::vector<int> thin_axes(const Grid& grid, const Bounds& bounds, bool box) {
  const Vec3 cell = cell_sides_at(grid, middle(bounds));
  const Vec3 sides = size(bounds);
  std::vector<int> thin;
  for (int a = 0; a < 3; ++a) {
    const Interval domain = grid[a].domain();
    if (sides[a] < 0.999 * cell[a] && bounds[a].overlap(domain) < domain.size()) thin.push_back(a);
  }
  if (box && thin.size() < 3) return thin;
  const int a = greatest_axis(-1 * sides);
  const bool plate = 2 * sides[a] < std::min(sides[(a + 1) % 3], sides[(a + 2) % 3]);
  return plate && thin == std::vector{a} ? thin : std::vector<int>{};
}

// Gives the notice, if it has moved the body or taken its thickness.
std::string put_on_lines(const SceneSpec& scene, const Grid& grid, const Part& part, bool metal,
                         Body& body) {
  const auto length = [&](double value) { return show(scene.units, Quantity::length, value); };
  const bool box = std::holds_alternative<Box>(part.solid);
  const std::vector<int> thin = metal && !is_thinner_than_cells(grid, *body.shape)
                                    ? thin_axes(grid, body.shape->bounds(), box)
                                    : std::vector<int>{};
  Bounds bounds = body.shape->bounds();
  std::string notice;
  for (int a = 0; a < 3; ++a) {
    const Interval span = bounds[a];
    if (!span.flat() && std::ranges::count(thin, a) == 0) continue;
    const double line = nearest_line(grid[a], span.middle());
    const std::string place = fmt::format("{} = {}", kAxisNames[a], length(line));
    if (span.flat() && span.low != line && is_automatic(scene.grid, a)) {
      notice = fmt::format("it is moved by {} to share the line at {}",
                           length(std::abs(span.low - line)), place);
    } else if (!span.flat()) {
      notice = fmt::format("this metal is {} thick, less than a cell, so it becomes a sheet at {}",
                           length(span.size()), place);
      body.thickness = span.size();
    } else {
      continue;
    }
    bounds[a] = {line, line};
  }
  if (!notice.empty()) body.shape = flatten_shape(std::move(body.shape), bounds);
  return notice;
}

/// Finds the bodies that are seen to cut into solid metal beneath them.
class MetalBeneath {
 public:
  MetalBeneath(const std::vector<Body>& bodies, const std::vector<Substance>& substances,
               bool background)
      : bodies_(bodies), substances_(substances), background_(background) {
    std::vector<Bounds> boxes;
    for (std::size_t n = 0; n < bodies.size(); ++n) {
      if (!substances[bodies[n].substance].pec || flat_axes(bodies[n].shape->bounds()) > 0) {
        continue;
      }
      metal_.push_back(n);
      boxes.push_back(bodies[n].shape->bounds());
    }
    tree_ = BoxTree(boxes);
  }

  [[nodiscard]] bool is_cut_by(std::size_t n, const Bounds& domain) const {
    const Bounds own = clipped(bodies_[n].shape->bounds(), domain);
    return (background_ && shows(own, 0, n)) || tree_.any_near(own, [&](std::uint32_t m) {
      const Shape& metal = *bodies_[metal_[m]].shape;
      const Bounds shared = clipped(own, metal.bounds());
      return metal_[m] < n && flat_axes(shared) == 0 &&
             metal.classify(shared) != Overlap::outside && shows(shared, metal_[m] + 1, n);
    });
  }

 private:
  // Whether none of the bodies between two has already cleared a region. The first few are tried.
  [[nodiscard]] bool shows(const Bounds& region, std::size_t first, std::size_t end) const {
    constexpr std::size_t kMostTried = 16;
    for (std::size_t n = first; n < std::min(end, first + kMostTried); ++n) {
      if (!substances_[bodies_[n].substance].pec &&
          bodies_[n].shape->classify(region) == Overlap::inside) {
        return false;
      }
    }
    return true;
  }

  const std::vector<Body>& bodies_;
  const std::vector<Substance>& substances_;
  bool background_;
  std::vector<std::size_t> metal_;
  BoxTree tree_;
};

void mark_metal_surfaces(const SceneSpec& scene, const Structure& structure, const Grid& grid,
                         const std::vector<Substance>& substances, std::vector<Body>& bodies) {
  const MetalBeneath beneath(
      bodies, substances, std::ranges::find(substances, scene.background, &Substance::name)->pec);
  for (std::size_t n = 0; n < bodies.size(); ++n) {
    Body& body = bodies[n];
    const Part& part = structure.parts[body.part];
    if (flat_axes(body.shape->bounds()) > 0 || is_thinner_than_cells(grid, *body.shape)) continue;
    const bool plain = std::holds_alternative<Box>(part.solid) && part.cutouts.empty();
    body.walled = substances[body.substance].pec ? !plain : beneath.is_cut_by(n, domain_of(grid));
    body.conformal =
        body.walled && scene.grid.curved_metal == CurvedMetal::conformal && body.shape->curved();
  }
}

}  // namespace

Vec3 cell_sides_at(const Grid& grid, const Vec3& point) {
  Vec3 sides;
  for (int a = 0; a < 3; ++a) {
    sides[a] = grid[a].extent(Stagger::cell, grid[a].cell_at(point[a])).size();
  }
  return sides;
}

bool is_thinner_than_cells(const Grid& grid, const Shape& shape) {
  constexpr double kLeastRadius = 0.75;
  Vec3 cell = cell_sides_at(grid, middle(shape.bounds()));
  std::ranges::sort(cell);
  return shape.curvature_radius() < kLeastRadius * cell[1];
}

std::vector<Body> make_bodies(const SceneSpec& scene, const Structure& structure, const Grid& grid,
                              const std::vector<Substance>& substances,
                              std::vector<std::string>& notices) {
  std::map<std::string, int> numbers;
  for (const Substance& substance : substances) numbers.emplace(substance.name, numbers.size());
  std::vector<Body> bodies;
  for (int p = 0; p < std::ssize(structure.parts); ++p) {
    const Part& part = structure.parts[p];
    const int substance = numbers.at(part.material);
    const Fit fit{&grid, skin_of(bounds_of(part.solid))};
    const std::size_t before = bodies.size();
    std::string first_notice;
    for (const Vec3& offset : part.offsets) {
      Body body{make_shape(part.solid, part.cutouts, offset, fit), substance, p};
      if (body.shape->classify(domain_of(grid)) == Overlap::outside) continue;
      const std::string notice = put_on_lines(scene, grid, part, substances[substance].pec, body);
      body.design = part.design;
      if (first_notice.empty()) first_notice = notice;
      bodies.push_back(std::move(body));
    }
    if (!first_notice.empty()) notices.push_back(part.path + ": " + first_notice);
    if (const std::size_t kept = bodies.size() - before; kept > 0 && kept < part.offsets.size()) {
      notices.push_back(fmt::format("{}: {} of its {} copies lie outside the domain", part.path,
                                    part.offsets.size() - kept, part.offsets.size()));
    }
  }
  mark_metal_surfaces(scene, structure, grid, substances, bodies);
  return bodies;
}

}  // namespace yeescope
