// One scene, solved for every combination of some parameters' values. See docs/sweeps.md.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "yeescope/run.h"

namespace yeescope {

inline constexpr std::size_t kMaxSweepRuns = 10'000;

struct SweepStart {
  std::size_t runs = 0;
  std::size_t done = 0;                           ///< Those that the folder holds already.
  std::vector<std::vector<std::string>> teams{};  ///< The devices that take a run together.
  PlanConfig first{};                             ///< Of the first run.
};

/// The callbacks are called on the caller's thread.
struct SweepOptions {
  /// For each run, except that `devices` are all those to spread the runs over: by default every
  /// GPU, or else the CPU. A device that is named twice takes two runs at once.
  PlanOptions plan{};
  int devices_per_run = 1;
  /// Whether to solve again the runs that the folder holds of another scene. Else they are refused.
  bool replace = false;
  double checkpoint_seconds =
      0;  ///< Between each run's checkpoints; 0 for none until it is stopped.
  /// Called once every run has been checked.
  std::function<void(const SweepStart&)> on_start{};
  /// Called ten times a second, with the steps and rate of all runs together. Returning false stops
  /// the runs, which keep checkpoints.
  std::function<bool(const Progress&)> on_progress{};
  std::function<void(const Result&)> on_run{};
};

/// Solves whatever `folder` lacks, and gives a result whose tables hold the rows of all finished
/// runs. Bad input for any run throws `InputError` before the first starts. A run that fails later
/// does not stop the others, and its error is thrown once their tables are written.
Result sweep(const Scene& scene, const std::vector<SweptParameter>& parameters,
             const std::filesystem::path& folder, const SweepOptions& options = {});

}  // namespace yeescope
