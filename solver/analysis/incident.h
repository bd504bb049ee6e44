// What the sources launch at a monitor's frequency, in the units of that monitor's own spectra.
// A column that divides by one of these is left out where it is empty.
#pragma once

#include <optional>
#include <vector>

#include "analysis/recorder.h"
#include "yeescope/result.h"

namespace yeescope {

/// The power of the modes, beams and plane waves on planes.
std::optional<double> incident_power(const Model& model, const Recorder& recorder,
                                     const CompiledMonitor& monitor, std::size_t frequency);
/// The intensity of the plane wave, from a plane or a box.
std::optional<double> incident_intensity(const Model& model, const Recorder& recorder,
                                         const CompiledMonitor& monitor, std::size_t frequency);

/// Those of `fraction`, `cross_section` and `angle` that apply to some powers. The last is that
/// of an oblique wave with the normal of its plane.
std::vector<Column> incident_columns(const Model& model, const Recorder& recorder,
                                     const CompiledMonitor& monitor,
                                     const std::vector<double>& powers);

}  // namespace yeescope
