#include "mesh/automatic/features.h"

#include <fmt/format.h>

#include <map>

#include "mesh/automatic/automatic.h"
#include "mesh/automatic/flat_faces.h"
#include "mesh/automatic/material_scale.h"
#include "mesh/substance.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// So that a structure much smaller than the wavelength still has a grid to lie on.
constexpr double kLeastCellsAcross = 20;
constexpr double kCellsAcrossCurve = 4;
// Each of these is the part of the wavelength's cell below which something is not refined.
constexpr double kFinestSkin = 1.0 / 8;
constexpr double kFinestDielectric = 1.0 / 4;
constexpr double kFinestMetal = 1.0 / 50;

constexpr std::size_t kMaxMarks = 2'000'000;

/// The cells that a material asks for.
struct Demand {
  CellSize bulk;
  double skin = kEndless;
  bool metal = false;  ///< Whether fields end at its surface, as far as any mesh can tell.
};

class FeatureFinder {
 public:
  FeatureFinder(const SceneSpec& scene, Interval band) : grid_(scene.grid) {
    features_.domain = bounds_between(scene.domain.min, scene.domain.max);
    const double per_wavelength = grid_.cells_per_wavelength.value_or(kDefaultCellsPerWavelength);
    const CellSize coarsest{std::ranges::max(size(features_.domain)) / kLeastCellsAcross,
                            features_.add_cause("the size of the domain")};
    const double vacuum = scale_of({}, band).bulk / per_wavelength;
    for (const Substance& substance : substances_of(scene)) {
      const MaterialScale scale = scale_of(substance.pec ? Material{} : substance.material, band);
      const double skin = scale.skin / per_wavelength;
      const bool metal = substance.pec || (scale.bulk == kEndless && skin < kFinestMetal * vacuum);
      const int cause = features_.add_cause(
          fmt::format("the wavelength in {}", metal ? "vacuum" : substance.name));
      const CellSize bulk =
          std::min(coarsest, {std::min(vacuum, scale.bulk / per_wavelength), cause});
      demands_[substance.name] = {bulk, metal ? kEndless : std::max(skin, kFinestSkin * vacuum),
                                  metal};
      features_.cell = std::min(features_.cell, bulk.value);
    }
    const Demand& background = demands_.at(scene.background);
    for (int a = 0; a < 3; ++a) {
      features_.axes[a].zones.push_back({features_.domain[a], background.bulk});
    }
    if (background.metal) solid_metal_ = features_.domain;
  }

  void add(const Part& part) {
    Bounds spread = kNowhere;
    for (const Vec3& offset : part.offsets) enclose(spread, offset);
    const Relief relief = relief_of(part.solid);
    const Bounds all = swept(relief.bounds, spread);
    if (!meet(all, features_.domain)) return;
    const Demand& demand = demands_.at(part.material);
    const bool sheet = flat_axes(relief.bounds) > 0;
    const bool carves = meet(all, solid_metal_) && flat_axes(clipped(all, solid_metal_)) == 0;
    Placed placed{.demand = demand,
                  .sharp = demand.metal || sheet,
                  .spread = spread,
                  .cause = features_.add_cause(part.label)};
    placed.edges = features_.add_cause("the edges of " + part.label);
    placed.surface = features_.add_cause("the surface of " + part.label);
    placed.rank = placed.sharp || carves ? Rank::metal : Rank::dielectric;
    for (int a = 0; a < 3; ++a) {
      for (const Vec3& offset : part.offsets) placed.offsets[a].push_back(offset[a]);
      std::ranges::sort(placed.offsets[a]);
      placed.offsets[a].erase(std::ranges::unique(placed.offsets[a]).begin(),
                              placed.offsets[a].end());
      add_zone(placed, a, relief.bounds[a], demand.bulk);
    }
    add_relief(placed, relief, 1);
    for (const Solid& cutout : part.cutouts) {
      Relief hole = relief_of(cutout);
      if (!meet(hole.bounds, widened(relief.bounds, 1e-9 * features_.cell * Vec3{1, 1, 1}))) {
        continue;
      }
      std::erase_if(hole.faces, [&](const FlatFace& face) {
        const double position = face.bounds[face.axis].low;
        return position <= relief.bounds[face.axis].low ||
               position >= relief.bounds[face.axis].high;
      });
      add_relief(placed, hole, -1);
    }
    if (demand.metal && !sheet) enclose(solid_metal_, all);
  }

  Features take() { return std::move(features_); }

 private:
  /// What the faces of one part have in common.
  struct Placed {
    Demand demand;
    bool sharp = false;  ///< Whether fields are singular at its edges.
    Bounds spread{};     ///< Of its copies' offsets.
    int cause = 0;
    int edges = 0;  ///< Like `surface`, a cause that says more.
    int surface = 0;
    Rank rank = Rank::dielectric;
    std::array<std::vector<double>, 3> offsets{};
  };

  static Bounds swept(const Bounds& bounds, const Bounds& spread) {
    return bounds_between(low_corner(bounds) + low_corner(spread),
                          high_corner(bounds) + high_corner(spread));
  }

  [[nodiscard]] bool spans(const Bounds& bounds, int axis) const {
    const Interval domain = features_.domain[axis];
    return bounds[axis].overlap(domain) >= (1 - 1e-9) * domain.size();
  }

  void add_zone(const Placed& placed, int axis, Interval span, CellSize size) {
    for (const double offset : placed.offsets[axis]) {
      features_.axes[axis].zones.push_back({{span.low + offset, span.high + offset}, size});
    }
  }

  // A curved surface is everywhere along an axis, so all that it spans takes the cells it needs.
  void add_curve(const Placed& placed, const Relief& relief, int axis) {
    constexpr double kMostCellsAcross = 100;
    const double extent = relief.bounds[axis].size();
    const double cell = features_.cell;
    double size = std::min(extent / kCellsAcrossCurve, placed.demand.skin);
    if (placed.rank == Rank::metal) size = std::min(size, relief.width / 2);
    if (placed.sharp && !relief.smooth) {
      size = std::min(size, cell / std::sqrt(grid_.edge_refinement));
    }
    const bool fine = placed.rank == Rank::metal || placed.demand.skin < kEndless;
    size = std::max({size, cell * (fine ? kFinestMetal : kFinestDielectric),
                     grid_.min_step.value_or(0), std::min(extent / kMostCellsAcross, cell / 2)});
    add_zone(placed, axis, relief.bounds[axis], {size, placed.surface});
    // A rod that is thinner than that must at least lie on a line.
    if (placed.sharp && extent < 2 * size) {
      FlatFace centre{axis, 0, relief.bounds};
      centre.bounds[axis].low = centre.bounds[axis].high = relief.bounds[axis].middle();
      add_face(placed, centre, {.rank = Rank::metal});
    }
  }

  void add_face(const Placed& placed, const FlatFace& face, Mark mark) {
    mark.cause = placed.cause;
    mark.face = swept(face.bounds, placed.spread);
    const std::optional<double> other = mark.other;
    const Interval domain = features_.domain[face.axis];
    std::vector<Mark>& marks = features_.axes[face.axis].marks;
    for (const double offset : placed.offsets[face.axis]) {
      mark.position = face.bounds[face.axis].low + offset;
      if (other) mark.other = *other + offset;
      // A layout may be far larger than the domain.
      if (std::abs(mark.position - domain.middle()) < domain.size()) marks.push_back(mark);
    }
    if (marks.size() <= kMaxMarks) return;
    throw InputError(
        "grid",
        fmt::format(R"(with {}, over {} faces ask for a line along {}; give "step" or lines)",
                    features_.causes[placed.cause], kMaxMarks, kAxisNames[face.axis]));
  }

  void add_relief(const Placed& placed, const Relief& relief, int sign) {
    Vec3 sides = size(relief.bounds);
    for (int a = 0; a < 3; ++a) sides[a] = spans(relief.bounds, a) ? kEndless : sides[a];
    std::ranges::sort(sides);
    const double width = sides[1] > 0 ? sides[1] : sides[2];
    for (int a = 0; a < 3; ++a) {
      if (relief.curves[a]) add_curve(placed, relief, a);
    }
    for (const FlatFace& face : relief.faces) {
      const int a = face.axis;
      const Interval span = relief.bounds[a];
      const double inside = features_.domain[a].size() / 2 -
                            std::abs(face.bounds[a].low - features_.domain[a].middle());
      if (spans(relief.bounds, a) && inside < 1e-7 * features_.cell) continue;
      const bool endless = spans(face.bounds, (a + 1) % 3) && spans(face.bounds, (a + 2) % 3);
      Mark mark{.rank = face.facing == 0 ? Rank::sheet : placed.rank,
                .facing = sign * face.facing,
                .width = width,
                .depth = span.size(),
                .skin = {placed.demand.skin, placed.surface}};
      if (placed.sharp && !endless && !spans(relief.bounds, a)) mark.edge = placed.edges;
      const double foil = std::max(features_.cell / 8, grid_.min_step.value_or(0));
      if (placed.demand.metal && sign > 0 && !span.flat() && !spans(relief.bounds, a) &&
          span.size() < std::min(foil, width / 2)) {
        if (face.facing > 0) continue;
        mark.rank = Rank::sheet;
        mark.facing = 0;
        mark.other = span.high;
      }
      add_face(placed, face, mark);
    }
  }

  const GridSpec& grid_;
  Features features_;
  std::map<std::string, Demand> demands_;
  Bounds solid_metal_ = kNowhere;
};

}  // namespace

void Features::add_region(const Bounds& region, Rank rank, int cause) {
  for (int a = 0; a < 3; ++a) {
    for (const double position : {region[a].low, region[a].high}) {
      axes[a].marks.push_back({.position = position, .rank = rank, .cause = cause, .face = region});
    }
  }
}

Features find_features(const SceneSpec& scene, const Structure& structure, Interval band) {
  FeatureFinder finder(scene, band);
  for (const Part& part : structure.parts) finder.add(part);
  return finder.take();
}

}  // namespace yeescope
