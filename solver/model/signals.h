// The time signals that currents follow: the waveform, turned in phase and perhaps filtered.
#pragma once

#include <array>
#include <complex>
#include <functional>
#include <span>
#include <string>

#include "kernels/view.h"

namespace yeescope {

struct Moment;

/// What drives an adjoint run, in place of the scene's sources.
class AdjointDrive {
 public:
  AdjointDrive() = default;
  virtual ~AdjointDrive() = default;
  AdjointDrive(const AdjointDrive&) = delete;
  AdjointDrive& operator=(const AdjointDrive&) = delete;

  /// One of the signals that follow `Model::unit_signal`.
  [[nodiscard]] virtual double signal(int number, const Moment& moment) const = 0;
  /// Of the source in a lumped port.
  [[nodiscard]] virtual double volts(int port, const Moment& moment) const = 0;
};

/// The middle of one step, for one field set.
struct Moment {
  int turn = 0;
  int set = 0;
  Index step = 0;                 ///< From the start of the turn.
  std::array<double, 2> waves{};  ///< The excitation's.
  const AdjointDrive* adjoint = nullptr;
};

/// Filters whose responses are found together. Their signals are consecutive.
struct FilterBank {
  int first = 0;  ///< Its first signal.
  int count = 0;
  /// The factor by which each filter multiplies the phasor at a frequency, in Hz and above zero.
  /// The smoother it is, the sooner its signal ends. It should be of the order of 1.
  std::function<void(double frequency, std::span<std::complex<double>> responses)> respond;
  double reach = 0;    ///< A guess at how long before or after the waveform it acts, in seconds.
  std::string path{};  ///< Of its source, for messages.
};

/// A signal's parts of the waveform and of the shifted waveform: cos φ and sin φ.
using SignalPhase = std::array<double, 2>;

/// A smooth step, to seven digits from 1 at `pass` to 0 at `stop`, which may be on either side.
double roll_off(double frequency, double pass, double stop);

/// Signals are sampled at the times of electric currents. This factor makes one serve a magnetic
/// current, which flows half a step earlier.
std::complex<double> half_step_earlier(double frequency, double time_step);

}  // namespace yeescope
