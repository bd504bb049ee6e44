#pragma once

#include "analysis/recorder.h"
#include "engine/capture.h"

namespace yeescope {

/// Steps until the stop rule or `on_progress` ends the run. It fills in the summary's steps,
/// ending, energy and stepping time.
Summary run_time_loop(const PlanData& plan, Ensemble& ensemble, Recorder& recorder,
                      std::span<Capture* const> captures,
                      const std::function<bool(const Progress&)>& on_progress);

}  // namespace yeescope
