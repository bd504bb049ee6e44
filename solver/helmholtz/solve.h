#pragma once

#include "yeescope/run.h"

namespace yeescope::helmholtz {

/// As `run` and `measure`. A room gives no frames and keeps no checkpoints.
Result run_room(const Plan& plan, const std::filesystem::path& folder, const RunOptions& options);
Summary measure_room(const Plan& plan, const RunOptions& options);

}  // namespace yeescope::helmholtz
