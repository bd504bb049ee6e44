#pragma once

#include "engine/run_state.h"

namespace yeescope {

/// The energy over its peak above which fields that were cut off leave ripples in their spectra.
inline constexpr double kStillRinging = 1e-4;

/// Adds what can only be known after a run: reasons to doubt its spectra.
void add_run_warnings(const Model& model, const RunState& state, Summary& summary);

}  // namespace yeescope
