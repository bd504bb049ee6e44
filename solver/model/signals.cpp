#include "model/signals.h"

#include <cmath>

#include "scene/constants.h"

namespace yeescope {

double roll_off(double frequency, double pass, double stop) {
  constexpr double kSharpness = 3.8;
  return std::erfc(kSharpness * (2 * (frequency - pass) / (stop - pass) - 1)) / 2;
}

std::complex<double> half_step_earlier(double frequency, double time_step) {
  return std::polar(1.0, kPi * frequency * time_step);
}

}  // namespace yeescope
