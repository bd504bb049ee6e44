#include "model/waves/wave_media.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/dispersion.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {

WaveMedium medium_of(const Geometry& geometry, const Substance& substance, int electric_axis,
                     int magnetic_axis) {
  WaveMedium medium{response_of(substance, component_of(kElectric, electric_axis)),
                    response_of(substance, component_of(kMagnetic, magnetic_axis))};
  const auto number = static_cast<int>(&substance - geometry.substances().data());
  for (Response& response : medium) response.shares = {{number, 1}};
  return medium;
}

Response response_at(const Geometry& geometry, Blender& blender, Component component,
                     YeeIndex index) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = geometry.grid()[a];
    index[a] = axis.periodic()
                   ? axis.wrap(index[a])
                   : std::max(0, std::min(index[a], axis.count(stagger_of(component, a)) - 1));
  }
  return as_stored(blender.at(geometry.seen_at(index), component, index));
}

const Substance& substance_behind(const SourceContext& context, const LaunchPlane& plane,
                                  const Bounds& region) {
  const Grid& grid = context.grid();
  const IndexRange rows =
      grid[plane.tangent(0)].overlapping(Stagger::cell, region[plane.tangent(0)]);
  const IndexRange cells =
      grid[plane.tangent(1)].overlapping(Stagger::cell, region[plane.tangent(1)]);
  const Substance* found = nullptr;
  for (int u = rows.begin; u < rows.end; ++u) {
    for (int v = cells.begin; v < cells.end; ++v) {
      const YeeIndex cell = plane.index(kMagnetic, u, v);
      Vec3 point;
      for (int a = 0; a < 3; ++a) point[a] = grid[a].position(Stagger::cell, cell[a]);
      const Substance& here = context.geometry.substance_at(point);
      if (here.pec || &here == found) continue;
      if (found != nullptr) {
        throw InputError(
            context.path(),
            fmt::format(R"(its plane must lie in one medium, but "{}" gives way to "{}" at {})",
                        found->name, here.name, show(context.scene.units, point)));
      }
      found = &here;
    }
  }
  if (found == nullptr) throw InputError(context.path(), "its plane lies in metal");
  return *found;
}

void check_carries_waves(const SourceContext& context, const Substance& substance, bool oblique) {
  const Material& material = substance.material;
  const auto refuse = [&](const char* wave, const char* kind) {
    throw InputError(context.path(), fmt::format(R"({} cannot be launched in "{}", which is {})",
                                                 wave, substance.name, kind));
  };
  if (is_nonlinear(material)) refuse("a wave", "nonlinear");
  if (material.modulation) refuse("a wave", "modulated");
  if (has_off_diagonal(material)) refuse("a wave", "a full tensor");
  const auto varies = [](const Vec3& v) { return v[0] != v[1] || v[1] != v[2]; };
  if (oblique && (varies(material.permittivity) || varies(material.permeability) ||
                  varies(material.conductivity))) {
    refuse("a beam or an oblique wave", "anisotropic");
  }
}

bool are_alike(const Response& a, const Response& b) {
  const auto close = [](double x, double y) { return std::abs(x - y) <= 1e-6 * std::abs(x + y); };
  const auto same_share = [&](const PoleShare& x, const PoleShare& y) {
    return x.substance == y.substance && close(x.weight, y.weight);
  };
  if (a.metal || b.metal) return a.metal == b.metal;
  return close(a.constant, b.constant) && close(a.conductivity, b.conductivity) &&
         std::ranges::equal(a.shares, b.shares, same_share);
}

double nominal_frequency(const PlaneWaveSource& wave, Interval band) {
  return wave.frequency.value_or(band.middle());
}

double true_index(const Substance& substance, double frequency) {
  const Constants constants = constants_at(substance.material, frequency);
  return (std::sqrt(constants.permittivity[0]) * std::sqrt(constants.permeability[0])).real();
}

}  // namespace yeescope
