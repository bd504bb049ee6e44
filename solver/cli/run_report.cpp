#include "cli/run_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/report.h"
#include "yeescope/insitu.h"

namespace yeescope::cli {
namespace {

void print_profile(const PlanConfig& config, const Summary& summary, const Progress& latest) {
  const auto row = [](const std::string& name, const ShardProfile& times, const std::string& note) {
    tell(fmt::format("{:<14} {:>10.1f} {:>14.1f} {:>10.1f}  {}\n", name, 1e6 * times.compute,
                     1e6 * times.communication, 1e6 * times.exposed_communication, note));
  };
  tell(fmt::format("{:<14} {:>10} {:>14} {:>10}\n", "us a step", "compute", "communication",
                   "exposed"));
  const StepTime& predicted = config.step_time;
  row("predicted", {predicted.compute, predicted.communication, predicted.exposed_communication},
      "for the slowest device; " + predicted.basis);
  for (std::size_t n = 0; n < summary.profile.size(); ++n) {
    const std::size_t device = config.shards[n].device;
    const bool shared = std::ranges::count(config.shards, device, &ShardConfig::device) > 1;
    row(fmt::format("shard {}", n), summary.profile[n],
        fmt::format("measured on {}{}", config.devices[device].name(),
                    shared ? ", which it shares" : ""));
  }
  // The summary's time also covers the parts before a resume, perhaps on other devices.
  tell(fmt::format("whole step: {:.1f} us predicted, {:.1f} us measured\n", 1e6 * predicted.total(),
                   1e6 * static_cast<double>(config.cells) / latest.cells_per_second));
}

void print_checkpoint(const Result& result) {
  const Ending ending = result.summary().ended_by;
  const std::int64_t steps = Checkpoint(result.folder()).steps();
  if (ending == Ending::signal) {
    tell(fmt::format("it kept a checkpoint of step {}, from which yeescope resume goes on\n",
                     steps));
  }
  if (ending == Ending::divergence) {
    tell(fmt::format("it kept a checkpoint, and yeescope resume --steps {} ends there\n", steps));
  }
}

std::string describe_steps(const Summary& summary) {
  return fmt::format("ended by {} after {} steps in {}, at {}\n",
                     kEndingNames[static_cast<std::size_t>(summary.ended_by)], summary.steps,
                     show_duration(summary.stepping_seconds),
                     show_rate(summary.cells_per_second()));
}

std::string describe_solution(const Summary& summary, const RoomSummary& room) {
  std::string text = fmt::format(
      "set-up {}, {} iterations in {} at {:.4g} ms a product, fields {}\nenergy balance {:.1e}\n",
      show_duration(summary.setup_seconds), summary.steps, show_duration(summary.stepping_seconds),
      1e3 * room.product_seconds, show_duration(summary.output_seconds), room.energy_balance);
  if (!room.wall_error || !room.interior_error) return text;
  return text + fmt::format("self-test error {:.1e} on the wall, {:.1e} inside\n", *room.wall_error,
                            *room.interior_error);
}

}  // namespace

void report_run(const Plan& plan, const Result& result, const Progress& latest,
                const std::filesystem::path& folder) {
  const Summary& summary = result.summary();
  print_warnings(summary.warnings, plan.config().warnings.size());
  if (!summary.profile.empty() && latest.steps > 0) print_profile(plan.config(), summary, latest);
  if (summary.resumed_at == summary.steps) {
    tell("the run had already ended; --steps, --time or --decay extends it\n");
  }
  tell(summary.room ? describe_solution(summary, *summary.room) : describe_steps(summary));
  tell(fmt::format("result: {}\n", folder.string()));
  if (const auto still = folder / kRenderedStill; std::filesystem::exists(still)) {
    tell(fmt::format("picture: {}\n", still.string()));
  }
  if (const auto file = result.touchstone_file(); !file.empty()) {
    tell(fmt::format("S-parameters: {}\n", (folder / file.filename()).string()));
  }
  if (result.has_checkpoint()) print_checkpoint(result);
  if (summary.ended_by == Ending::divergence) tell(fmt::format("error: {}\n", summary.divergence));
}

}  // namespace yeescope::cli
