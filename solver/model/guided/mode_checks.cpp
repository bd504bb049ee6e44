#include "model/guided/mode_checks.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "mesh/blender.h"
#include "scene/dispersion.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

double rim_over_peak(const CrossSection& section, const ComplexVector& e) {
  double rim = 0;
  double peak = 0;
  for (std::size_t n = 0; n < e.size(); ++n) {
    const double size = std::abs(e[n]) / section.edges[n].root_area;
    peak = std::max(peak, size);
    if (section.edges[n].at_rim) rim = std::max(rim, size);
  }
  return rim / peak;
}

std::optional<std::string> doubt_of(const Guide& guide, int mode) {
  constexpr double kStrongRim = 0.1;
  const double rim = rim_over_peak(guide.section, guide.modes[mode].e().front());
  if (rim > kStrongRim) {
    return fmt::format(
        "mode {} is not guided within the plane: at its rim, which is taken for metal, E is "
        "{:.0f}% of its peak; widen the plane if that mode should be",
        mode, 100 * rim);
  }
  if (guide.error_of(mode) <= kModeTolerance) return std::nullopt;
  return fmt::format(
      "mode {} changes so fast that between the {} frequencies solved it may be wrong by {:.2g}%; "
      "narrow the band",
      mode, guide.modes[mode].e().size(), 100 * guide.error_of(mode));
}

}  // namespace

void check_mode_media(const Geometry& geometry, const PlacedModes& placed) {
  for (const int number : substances_in(seen_on(geometry, placed.plane))) {
    const Substance& substance = geometry.substances()[number];
    if (!has_off_diagonal(substance.material)) continue;
    throw InputError(placed.path,
                     fmt::format(R"(modes are not solved in "{}", whose permittivity has )"
                                 "off-diagonal terms; move the plane to a feed outside it",
                                 substance.name));
  }
}

void warn_of_changing_guide(const Geometry& geometry, const PlacedModes& placed,
                            const CrossSection& section, std::vector<std::string>& warnings) {
  const ModePlane other = placed.seen_from_ahead().plane;
  if (!geometry.grid()[other.normal].physical_cells().contains(other.cell)) return;
  const auto similar = [](const SectionSite& a, const SectionSite& b) {
    const auto [less, more] = std::minmax(a.response.constant, b.response.constant);
    return a.response.metal == b.response.metal && more < 2 * less;
  };
  if (std::ranges::equal(section.nodes, mesh_cross_section(geometry, other).nodes, similar)) return;
  warnings.push_back(placed.path +
                     ": the structure differs on the two sides of the plane, and modes are those "
                     "of a straight guide; move it to where the guide is straight");
}

void check_solved_modes(const Grid& grid, const PlacedModes& placed, Interval band,
                        std::vector<std::string>& warnings) {
  // Beyond 1 the grid reflects all of a mode.
  constexpr double kCoarsest = 0.95;
  const ModeWave slowest = placed.wave(grid, placed.used.begin, band.high);
  if (std::abs(slowest.advance.half_sine.real()) > kCoarsest) {
    throw InputError(
        placed.path,
        fmt::format("the cells along {} are too long to carry mode {}, whose "
                    "effective index is {:.4g}",
                    kAxisNames[placed.plane.normal], placed.used.begin, slowest.index.real()));
  }
  for (int mode = placed.used.begin; mode < placed.used.end; ++mode) {
    if (const auto doubt = doubt_of(*placed.guide, mode)) {
      warnings.push_back(placed.path + ": " + *doubt);
      return;
    }
  }
}

}  // namespace yeescope
