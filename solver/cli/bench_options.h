// What `bench` and its subcommands share.
#pragma once

#include <memory>
#include <optional>

#include "cli/commands.h"
#include "scene/json_text.h"

namespace yeescope::cli {

struct BenchArguments {
  PlanOptions options;
  std::optional<int> size;
  std::optional<int> steps;
  int repeats = 3;
  bool json = false;

  [[nodiscard]] int cube_size(bool on_gpu) const { return size.value_or(on_gpu ? 512 : 160); }
  /// On a GPU, enough for the pulse to fill the grid: zeros move faster than real data.
  [[nodiscard]] int timed_steps(bool on_gpu) const { return steps.value_or(on_gpu ? 1000 : 300); }
};

/// `--repeats`, `--json` and the options of a plan.
void add_timing_options(CLI::App& command, BenchArguments& arguments);
/// Those, `--size` and `--steps`.
void add_bench_options(CLI::App& command, BenchArguments& arguments);

/// The named devices, or else all the like, linked GPUs, or else the CPU.
std::vector<DeviceInfo> devices_to_measure(const Machine& machine, const PlanOptions& options);

/// Prints a table too, unless JSON was asked for.
Json calibrate_and_store(const BenchArguments& arguments, const Machine& machine);

Command declare_calibrate(CLI::App& bench, const std::shared_ptr<BenchArguments>& given);
Command declare_scaling(CLI::App& bench, const std::shared_ptr<BenchArguments>& given);
Command declare_adjoint(CLI::App& bench, const std::shared_ptr<BenchArguments>& given);
Command declare_room(CLI::App& bench, const std::shared_ptr<BenchArguments>& given);
Command declare_scenes(CLI::App& bench, const std::shared_ptr<BenchArguments>& given);

}  // namespace yeescope::cli
