#include "yeescope/pattern_shape.h"

#include <span>

#include "formats/degrees.h"
#include "mesh/space.h"
#include "model/sources.h"

namespace yeescope {

PatternShape pattern_shape(const FarFieldInfo& far, const Table& table, std::size_t first,
                           double range) {
  constexpr double kDeepestNull = 1e-10;
  const std::vector<double>& frequencies = table["frequency"];
  const std::vector<double>& thetas = table["theta"];
  const std::vector<double>& phis = table["phi"];
  const auto directivities =
      std::span(table["directivity"])
          .subspan(first, std::ranges::count(frequencies, frequencies.at(first)));
  const double peak = std::max(kDeepestNull, std::ranges::max(directivities));
  const double reach = norm(far.box.max - far.box.min) / 2;
  PatternShape shape;
  for (std::size_t n = 0; n < directivities.size(); ++n) {
    const double part = std::max(kDeepestNull, directivities[n] / peak);
    const double radius = range > 0 ? std::max(0.0, 1 + 10 * std::log10(part) / range) : part;
    const auto [up, out] = cos_sin_degrees(thetas[first + n]);
    const auto [x, y] = cos_sin_degrees(phis[first + n]);
    shape.points.push_back(far.centre + reach * radius * Vec3{out * x, out * y, up});
    shape.decibels.push_back(10 * std::log10(part * peak));
  }
  return shape;
}

}  // namespace yeescope
