#pragma once

#include <functional>
#include <optional>

#include "mesh/space.h"
#include "yeescope/scene_spec.h"

namespace yeescope {

/// The time signal that the sources share.
struct TimeSignal {
  std::function<double(double)> value = [](double /*time*/) { return 0.0; };
  double peak = 1;
  double end = 0;        ///< After this it is zero; infinite for a continuous wave.
  double frequency = 0;  ///< Where its spectrum is strong.
  double top = 0;        ///< Above this its spectrum is negligible; infinite if it never is.
  std::optional<ContinuousWaveform> continuous{};
  bool leaves_charge = false;
};

/// From the least to the greatest frequency that the scene or a monitor lists, if any does.
std::optional<Interval> listed_band(const SceneSpec& scene);

TimeSignal make_time_signal(const SceneSpec& scene);

/// sin(θ − φ), switched on over some periods.
double ramped_sine(double angle, double phase, double ramp_periods);

}  // namespace yeescope
