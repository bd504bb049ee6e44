// Independent runs, dealt to teams of devices as each comes free.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "yeescope/sweep.h"

namespace yeescope {

/// The options of each team's plans. Throws `InputError`.
std::vector<PlanOptions> form_teams(const SweepOptions& options, const Machine& machine);

using ProgressCallback = std::function<bool(const Progress&)>;
using CrewJob = std::function<Result(const PlanOptions& team, const ProgressCallback&)>;

/// Runs the jobs on a thread for each team, and calls back on this one. Gives the error of each
/// job, which is empty if it had none.
std::vector<std::string> run_crew(const std::vector<PlanOptions>& teams,
                                  const std::vector<CrewJob>& jobs, const SweepOptions& options);

}  // namespace yeescope
