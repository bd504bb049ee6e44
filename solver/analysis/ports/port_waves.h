// What flows at a port. Like all circuit quantities, these are under exp(+jωt).
#pragma once

#include <vector>

#include "analysis/radiation/monitor_spectra.h"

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

/// At each frequency of a monitor with a `PortTable`.
std::vector<PortWaves> port_waves(const MonitorSpectra& spectra);

}  // namespace yeescope
