// What `run` and `resume` have in common.
#pragma once

#include "cli/audience.h"
#include "cli/launch.h"
#include "yeescope/insitu.h"

namespace yeescope::cli {

inline constexpr double kCheckpointSeconds = 1800;

struct SolveArguments {
  std::optional<bool> drop_frames{};
  CatalystOptions catalyst{};
  Events events = Events::off;
  CheckpointOptions checkpoints{.every_seconds = kCheckpointSeconds, .on_stop = true};
  bool profile = false;
  double rank_timeout = RankOptions{}.timeout;
};

ExitStatus status_after(Ending ending);
void add_catalyst_options(CLI::App& command, CatalystOptions& options);
void add_rank_timeout(CLI::App& command, double& seconds);
void add_checkpoint_interval(CLI::App& command, double& seconds);
void add_solve_options(CLI::App& command, SolveArguments& arguments);

struct SolveTask {
  std::function<Scene()> load;
  /// Called once the plan is made, and on rank 0 alone.
  std::function<std::filesystem::path()> choose_folder;
  std::function<Result(const Plan&, const std::filesystem::path&, RunOptions)> solve;
};

ExitStatus solve_and_report(const SolveArguments& arguments, const PlanOptions& options,
                            const SolveTask& task);

}  // namespace yeescope::cli
