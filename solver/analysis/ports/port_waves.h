// What flows at a port. Like all circuit quantities, these are under exp(+jωt).
#pragma once

#include <vector>

#include "analysis/mode_planes.h"
#include "model/guided/line_impedance.h"

namespace yeescope {

struct PortWaves {
  Complex voltage;
  Complex current;  ///< Into the structure.
  Complex in;       ///< Power waves, in √W.
  Complex out;
  Complex reference;  ///< Of those waves, in Ω.
  Complex line;       ///< A mode's own impedance, or else the reference.

  [[nodiscard]] double accepted_power() const { return (voltage * std::conj(current)).real() / 2; }
};

/// A mode port's waves, from the patches of its plane.
class GuidedPort {
 public:
  GuidedPort(const Model& model, int number);
  GuidedPort(const GuidedPort&) = delete;
  GuidedPort& operator=(const GuidedPort&) = delete;

  [[nodiscard]] const PlacedModes& placed() const { return placed_; }
  [[nodiscard]] PortWaves waves(double frequency, const PlanePatches& patches) const;
  /// The transpose: adds weights whose sum over the patches has the real part of
  /// `of_in` · in + `of_out` · out.
  void add_weights(double frequency, Complex of_in, Complex of_out, PlanePatches& weights) const;

 private:
  [[nodiscard]] PortWaves waves_of(const ModeWave& wave,
                                   const std::array<Complex, 2>& amplitudes) const;

  const Grid& grid_;
  const ModePort& port_;
  PlacedModes placed_;
  LineImpedance line_;
};

/// At one frequency of the monitor of a lumped port.
PortWaves lumped_waves(const MonitorSpectra& spectra, std::size_t frame);

/// At each frequency of a monitor with a `PortTable`.
std::vector<PortWaves> port_waves(const MonitorSpectra& spectra);

}  // namespace yeescope
