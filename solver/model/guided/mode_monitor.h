#pragma once

#include "model/guided/placed_modes.h"
#include "model/monitors.h"

namespace yeescope {

/// Gives a monitor four patches: E along u on the plane's line and the H across it in the plane's
/// cell, and then the same for v.
void add_mode_patches(const Grid& grid, const ModePlane& plane, CompiledMonitor& monitor);

/// The phasors of those patches, in SI units, as e and h on the plane's edges.
std::array<ComplexVector, 2> on_edges(const PlacedModes& placed,
                                      const std::array<ComplexVector, 4>& patches);

/// How much of a mode some fields hold, along and against the normal, in √W on the scene's plane.
std::array<Complex, 2> mode_amplitudes(const PlacedModes& placed, const ModeWave& wave,
                                       const std::array<ComplexVector, 2>& fields,
                                       Complex rim_term = 0);

/// The transpose of those two: adds to the patches' weights what makes their weighted sum that of
/// the two amplitudes with `factors`. It gives the weight of the rim term.
Complex add_mode_weights(const PlacedModes& placed, const ModeWave& wave,
                         const std::array<Complex, 2>& factors,
                         std::array<ComplexVector, 4>& weights);

}  // namespace yeescope
