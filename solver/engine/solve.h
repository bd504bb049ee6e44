#pragma once

#include "engine/ensemble.h"

namespace yeescope {

/// `run`, on the devices that `open` gives.
Result run_on(const OpenDevice& open, const Plan& plan, const std::filesystem::path& folder,
              const RunOptions& options);
Result resume_stepping(const Plan& plan, const std::filesystem::path& folder,
                       const RunOptions& options);
Summary measure_stepping(const Plan& plan, const RunOptions& options);

}  // namespace yeescope
