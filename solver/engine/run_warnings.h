#pragma once

#include "analysis/recorder.h"

namespace yeescope {

/// Adds what can only be known after a run: reasons to doubt its spectra.
void add_run_warnings(const Model& model, const Recorder& recorder, Summary& summary);

}  // namespace yeescope
