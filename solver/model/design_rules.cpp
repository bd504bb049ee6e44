#include "model/design_rules.h"

#include <fmt/format.h>

#include "mesh/blender.h"
#include "model/placement.h"
#include "scene/dispersion.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

const char* coupling_of(const Material& material) {
  if (is_nonlinear(material)) return "nonlinear";
  if (material.modulation) return "modulated";
  return has_off_diagonal(material) ? "a full tensor" : nullptr;
}

void check_blended(const Geometry& geometry, const Substance& substance, const std::string& path) {
  const auto refuse = [&](const std::string& kind) {
    throw InputError(
        path, fmt::format(R"(a design cannot blend "{}", which is {})", substance.name, kind));
  };
  if (substance.pec) refuse("metal; use a material with a conductivity");
  if (const char* kind = coupling_of(substance.material)) refuse(kind);
  if (!is_dispersive(substance.material)) return;
  const auto permittivity = constants_at(substance.material, geometry.frequency()).permittivity[0];
  refuse(
      fmt::format("dispersive; in the middle of the band, a permittivity of {:.5g} and a "
                  "conductivity of {:.3g} stand for it",
                  permittivity.real(), permittivity.imag() * geometry.turnover()));
}

void check_blend(const Design& design, const Geometry& geometry, const std::string& path) {
  std::vector<Vec3> permeabilities;
  for (const std::string& name : design.materials) {
    const Substance& substance = *std::ranges::find(geometry.substances(), name, &Substance::name);
    check_blended(geometry, substance, item_path(path, permeabilities.size()));
    permeabilities.push_back(substance.material.permeability);
  }
  if (permeabilities[0] != permeabilities[1]) {
    throw InputError(path, "a design cannot blend two permeabilities");
  }
}

void check_clear_of_layers(const Grid& grid, const Bounds& bounds, const std::string& path) {
  for (int a = 0; a < 3; ++a) {
    const IndexRange cells = grid[a].physical_cells();
    for (int side = 0; side < 2; ++side) {
      const Interval last = grid[a].extent(Stagger::cell, side == 0 ? cells.begin : cells.end - 1);
      if (grid[a].face(side).layers == 0 || last.overlap(bounds[a]) == 0) continue;
      throw InputError(path, fmt::format("it must keep a cell clear of the absorbing face {}{}",
                                         kAxisNames[a], "-+"[side]));
    }
  }
}

void check_surroundings(const Geometry& geometry, const Bounds& bounds, const std::string& path) {
  if (geometry.averaging() == Averaging::tensor) {
    throw InputError("grid.averaging", "a scene with a design cannot be averaged as a tensor");
  }
  Vec3 margin;
  for (int a = 0; a < 3; ++a) margin[a] = 2 * geometry.grid()[a].largest_cell();
  const Bounds round = widened(bounds, margin);
  for (const int number : substances_in(geometry.seen_in(round))) {
    const Substance& substance = geometry.substances()[number];
    if (const char* kind = coupling_of(substance.material)) {
      throw InputError(path, fmt::format(R"(it must keep two cells clear of "{}", which is {})",
                                         substance.name, kind));
    }
  }
}

}  // namespace

void check_designs(const SceneSpec& scene, const Geometry& geometry) {
  for (std::size_t n = 0; n < scene.designs.size(); ++n) {
    const Design& design = scene.designs[n];
    const std::string path = item_path("designs", n);
    const Bounds bounds = place_region(geometry.grid(), scene.units, design.min, design.max, path);
    check_blend(design, geometry, path + ".materials");
    check_clear_of_layers(geometry.grid(), bounds, path);
    check_surroundings(geometry, bounds, path);
    for (std::size_t other = 0; other < n; ++other) {
      const Bounds& earlier = geometry.designs()[other].bounds();
      if (!meet(bounds, earlier) || flat_axes(clipped(bounds, earlier)) > 0) continue;
      throw InputError(path, "it overlaps " + item_path("designs", other));
    }
  }
}

}  // namespace yeescope
