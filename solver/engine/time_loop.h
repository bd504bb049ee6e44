#pragma once

#include "engine/checkpointer.h"
#include "engine/stepper.h"

namespace yeescope {

/// Steps on from `state` until the stop rule or any rank's `on_progress` ends the run. It fills in
/// the summary's steps, ending, energy and stepping time. `checkpointer` may be null.
Summary run_time_loop(Stepper& stepper, RunState& state, Observers observers,
                      Checkpointer* checkpointer,
                      const std::function<bool(const Progress&)>& on_progress);

}  // namespace yeescope
