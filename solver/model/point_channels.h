#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/monitors.h"

namespace yeescope {

/// Makes the channels that read a field at a point. Those that read one Yee value share its tap.
class PointChannels {
 public:
  /// It keeps both, and adds to `taps`.
  PointChannels(const Geometry& geometry, std::vector<TapPoint>& taps)
      : geometry_(geometry), taps_(taps) {}

  Channel at(Component component, const Vec3& point);
  /// As a dipole with a width reads it. Throws `InputError` at `path` if that takes too many taps.
  Channel over_cloud(Component component, const DipoleSource& dipole, const std::string& path);

 private:
  void add_tap(const YeeIndex& place, std::complex<double> weight, Channel& channel);

  const Geometry& geometry_;
  std::vector<TapPoint>& taps_;
  std::map<TapPoint, int> numbers_;
};

}  // namespace yeescope
