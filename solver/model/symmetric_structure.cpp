#include <fmt/format.h>

#include "mesh/averaging.h"
#include "mesh/faces.h"
#include "model/modulation.h"
#include "model/symmetry.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

using IndexBox = std::array<IndexRange, 3>;

Index volume_of(const IndexBox& box) {
  return Index{box[0].size()} * box[1].size() * box[2].size();
}

// Halves the lower half of the domain down to the cells that an interface cuts, there or in its
// image. So that a large grid takes no longer, one such cell stands for each of `kMostBlocks`.
class MirrorSearch {
 public:
  MirrorSearch(const Geometry& geometry, const Units& units, int normal)
      : geometry_(geometry), units_(units), normal_(normal), averager_(geometry) {
    constexpr Index kMostBlocks = 100'000;
    IndexBox half;
    for (int a = 0; a < 3; ++a) half[a] = geometry.grid()[a].physical_cells();
    half[normal].end = half[normal].begin + (half[normal].size() + 1) / 2;
    block_ = volume_of(half) / kMostBlocks;
    descend(half, {geometry.everything(), geometry.everything()});
  }

  /// Where the meshed material first differs from its image, within a cell.
  [[nodiscard]] const std::optional<Vec3>& difference() const { return difference_; }

 private:
  [[nodiscard]] double mirrored(double x) const {
    return 2 * geometry_.grid()[normal_].domain().middle() - x;
  }

  // Gives whether it reached a cut cell.
  bool descend(IndexBox box, const std::array<Stack, 2>& outer) {
    const Bounds here = geometry_.influence(box);
    Bounds there = here;
    there[normal_] = {mirrored(here[normal_].high), mirrored(here[normal_].low)};
    const std::array stacks{outer[0].narrowed(here), outer[1].narrowed(there)};
    if (stacks[0].bodies.empty() && stacks[1].bodies.empty()) {
      if (stacks[0].base != stacks[1].base) refuse(middle(here), stacks);
      return false;
    }
    const Index volume = volume_of(box);
    if (volume == 1) {
      if (!difference_) compare({box[0].begin, box[1].begin, box[2].begin}, stacks);
      return true;
    }
    IndexRange& longest = *std::ranges::max_element(box, {}, &IndexRange::size);
    const IndexRange whole = longest;
    longest.end = whole.begin + whole.size() / 2;
    const bool reached = descend(box, stacks);
    if (reached && volume <= block_) return true;
    longest = {longest.end, whole.end};
    return descend(box, stacks) || reached;
  }

  void compare(const YeeIndex& index, const std::array<Stack, 2>& stacks) {
    const auto differ = [](double a, double b, double floor) {
      constexpr double kTolerance = 0.02;  // the facets of a round body seldom mirror exactly
      return std::abs(a - b) > kTolerance * (std::max(a, b) + floor);
    };
    const Axis& axis = geometry_.grid()[normal_];
    for (const Component component : kAllComponents) {
      YeeIndex image = index;
      image[normal_] = axis.wrap(axis.opposite(stagger_of(component, normal_), index[normal_]));
      const Response a = averager_.at(stacks[0], component, index);
      const Response b = averager_.at(stacks[1], component, image);
      if (a.metal != b.metal || differ(a.constant, b.constant, 0) ||
          differ(a.conductivity, b.conductivity, geometry_.turnover())) {
        difference_ = position_of(geometry_.grid(), component, index);
      }
    }
  }

  [[noreturn]] void refuse(const Vec3& point, const std::array<Stack, 2>& stacks) const {
    Vec3 image = point;
    image[normal_] = mirrored(point[normal_]);
    const auto name = [&](int side) { return geometry_.substances()[stacks[side].base].name; };
    throw InputError(
        symmetry_path(normal_),
        fmt::format(R"(the structure is not symmetric: it has "{}" at {}, but "{}" at {})", name(0),
                    show(units_, point), name(1), show(units_, image)));
  }

  const Geometry& geometry_;
  const Units& units_;
  int normal_;
  Averager averager_;
  Index block_ = 0;
  std::optional<Vec3> difference_;
};

bool is_modulated_evenly(const SceneSpec& scene, const Substance& substance, int normal) {
  constexpr int kSamples = 7;
  if (!substance.material.modulation) return true;
  const double margin = 1e-6 * std::abs(substance.material.modulation->amplitude);
  const ModulationPattern pattern(scene, substance);
  const auto& [min, max] = scene.domain;
  for (int n = 0; n < kSamples * kSamples * kSamples; ++n) {
    const std::array place{n % kSamples, n / kSamples % kSamples, n / kSamples / kSamples};
    Vec3 point;
    // Uneven steps, so that no pattern's period divides them.
    for (int a = 0; a < 3; ++a) {
      point[a] = std::lerp(min[a], max[a], std::sqrt((place[a] + 0.3) / kSamples));
    }
    Vec3 image = point;
    image[normal] = min[normal] + max[normal] - point[normal];
    if (std::abs(pattern.at(point) - pattern.at(image)) > margin) return false;
  }
  return true;
}

}  // namespace

void check_structure_symmetry(const SceneSpec& scene, const Geometry& geometry,
                              std::vector<std::string>& warnings) {
  const Units& units = scene.units;
  for (int a = 0; a < 3; ++a) {
    if (!geometry.grid()[a].mirror()) continue;
    for (const Substance& substance : geometry.substances()) {
      if (is_modulated_evenly(scene, substance, a)) continue;
      warnings.push_back(fmt::format(
          R"({}: the modulation of "{}" differs from its mirror image; only the half at lower {} is solved)",
          symmetry_path(a), substance.name, kAxisNames[a]));
    }
    if (const auto point = MirrorSearch(geometry, units, a).difference()) {
      warnings.push_back(fmt::format(
          "{}: the structure differs from its mirror image near {}; only the half at lower {} is "
          "solved",
          symmetry_path(a), show(units, *point), kAxisNames[a]));
    }
  }
}

}  // namespace yeescope
