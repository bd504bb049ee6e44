#pragma once

#include "sweeps/points.h"

namespace yeescope {

struct FinishedRun {
  const SweepPoint* point;
  Result result;
};

/// Writes all of a sweep's result but its scene. Each table has the rows of that name from every
/// run, behind the run's parameters. `summary` comes with the ending and warnings of the runs that
/// are missing.
void write_collection(const std::filesystem::path& folder,
                      const std::vector<SweptParameter>& parameters,
                      const std::vector<FinishedRun>& runs, Summary summary);

}  // namespace yeescope
