#include "model/point_channels.h"

#include <fmt/format.h>

#include "mesh/images.h"
#include "model/cut_edges.h"
#include "model/dipole_spread.h"
#include "yeescope/error.h"

namespace yeescope {

void PointChannels::add_tap(const YeeIndex& place, std::complex<double> weight, Channel& channel) {
  const auto [index, factor] = image_of(geometry_.grid(), channel.component, place);
  if (factor == 0.0) return;
  const auto [found, is_new] = numbers_.emplace(TapPoint{channel.component, index}, taps_.size());
  if (is_new) taps_.push_back(found->first);
  channel.taps.push_back(
      {found->second, weight * factor * field_per_stored(geometry_, channel.component, place)});
}

Channel PointChannels::at(Component component, const Vec3& point) {
  Channel channel{component};
  for_each_corner(geometry_.blends_at(component, point),
                  [&](YeeIndex place, double weight) { add_tap(place, weight, channel); });
  return channel;
}

Channel PointChannels::over_cloud(Component component, const DipoleSource& dipole,
                                  const std::string& path) {
  constexpr std::size_t kMostTaps = 100'000;
  Channel channel{component};
  if (dipole.polarization[axis_of(component)] == 0) return channel;
  const auto [x, y, z] = spread_of(geometry_.grid(), component, dipole);
  if (x.size() * y.size() * z.size() > kMostTaps) {
    throw InputError(
        path,
        fmt::format("its dipole covers over {} cells; put a flux box round it instead", kMostTaps));
  }
  for (const auto& [i, wx] : x) {
    for (const auto& [j, wy] : y) {
      for (const auto& [k, wz] : z) add_tap({i, j, k}, wx * wy * wz, channel);
    }
  }
  return channel;
}

}  // namespace yeescope
