#pragma once

#include <vector>

#include "yeescope/run.h"

namespace yeescope::bench {

/// The one of median stepping time.
Summary median_of(std::vector<Summary> runs);

/// Of `repeats` runs that keep nothing, the one of median stepping time. A plan with frames gets a
/// consumer that does nothing, so that only their staging is timed. With `write`, the result is
/// written and then removed.
Summary median_run(const Plan& plan, int repeats, bool write = false);

inline double step_seconds(const Summary& run) {
  return run.stepping_seconds / static_cast<double>(run.steps);
}

}  // namespace yeescope::bench
