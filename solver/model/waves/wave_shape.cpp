#include "model/waves/wave_shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "mesh/structure/affine.h"
#include "model/placement.h"
#include "scene/constants.h"
#include "yeescope/error.h"

namespace yeescope {

LaunchPlane plane_crossed(const SourceContext& context, const Bounds& region,
                          const Vec3& direction) {
  if (flat_axes(region) != 1) {
    throw InputError(context.path(),
                     R"("min" and "max" must be equal along just one axis to make a plane)");
  }
  const int normal = flat_axis(region);
  if (direction[normal] == 0) {
    throw InputError(
        context.path() + ".direction",
        fmt::format("it must cross the source's plane, whose normal is {}", kAxisNames[normal]));
  }
  return launch_plane(context, region, normal, direction[normal] > 0 ? 1 : -1);
}

Profile aperture_along(const Axis& axis, Stagger stagger, Interval span) {
  if (axis.periodic() && span.size() >= axis.domain().size()) {
    return {0, std::vector<double>(axis.cells(), 1)};
  }
  span = through_layers(axis, span);
  const IndexRange range = axis.overlapping(stagger, span);
  Profile profile{range.begin};
  for (int n = range.begin; n < range.end; ++n) {
    const Interval extent = axis.extent(stagger, n);
    profile.weights.push_back(extent.overlap(span) / extent.size());
  }
  // Both ends of a period are one node.
  if (axis.periodic() && range.size() > axis.cells()) {
    profile.weights.front() += profile.weights.back();
    profile.weights.pop_back();
  }
  return profile;
}

std::array<Profile, 2> aperture_of(const Grid& grid, const LaunchPlane& plane, const Bounds& region,
                                   int pair) {
  const auto along = [&](int which) {
    const int a = plane.tangent(which);
    return aperture_along(grid[a], stagger_of(plane.component(pair, kElectric), a), region[a]);
  };
  return {along(0), along(1)};
}

double area_of(const LaunchPlane& plane, const Bounds& region) {
  return region[plane.tangent(0)].size() * region[plane.tangent(1)].size();
}

Vec3 s_vector(const Vec3& direction, int normal) {
  Vec3 axis{};
  axis[normal] = 1;
  Vec3 across = cross(axis, direction);
  if (across == Vec3{}) across[(normal + 2) % 3] = 1;
  return (1 / norm(across)) * across;
}

Vec3 named_vector(Incidence incidence, const Vec3& direction, int normal) {
  const Vec3 s = s_vector(direction, normal);
  return incidence == Incidence::s ? s : cross(s, direction);
}

Vec3 electric_vector(const SourceContext& context, const WavePolarization& polarization,
                     const Vec3& direction, int normal) {
  constexpr double kRounded = 0.01;
  if (const auto* named = std::get_if<Incidence>(&polarization)) {
    return named_vector(*named, direction, normal);
  }
  const Vec3& given = std::get<Vec3>(polarization);
  const double along = dot(given, direction);
  if (std::abs(along) > kRounded) {
    throw InputError(
        context.path() + ".polarization",
        fmt::format(R"(it must be at right angles to the direction, but is {:.3g} degrees from )"
                    R"(it; "s" and "p" always are)",
                    std::acos(std::clamp(along, -1.0, 1.0)) * 180 / kPi));
  }
  const Vec3 across = given - along * direction;
  return (1 / norm(across)) * across;
}

}  // namespace yeescope
