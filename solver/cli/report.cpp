#include "cli/report.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "plan/team_choice.h"
#include "scene/units.h"
#include "yeescope/material_fit.h"

namespace yeescope::cli {
namespace {

std::string line(std::string_view label, std::string_view text) {
  return fmt::format("{:<10} {}\n", label, text);
}

std::string bytes(std::int64_t count) { return show_bytes(static_cast<double>(count)); }

std::string describe_device(const PlanConfig& config, std::size_t n) {
  const DeviceInfo& device = config.devices[n];
  std::vector<std::string> slabs;
  for (const ShardConfig& shard : config.shards) {
    if (shard.device == n) slabs.push_back(fmt::format("[{})", fmt::join(shard.cells, ", ")));
  }
  const bool cpu = device.kind == DeviceKind::cpu;
  const std::string text = fmt::format("{}{}: {} of {} free memory, {} {}", device.model,
                                       cpu ? fmt::format(", threads: {}", device.processors) : "",
                                       bytes(config.device_bytes[n]), bytes(device.free_bytes),
                                       config.wall ? "patches" : "x cells", fmt::join(slabs, " "));
  if (!config.ranked) return line(device.name(), text);
  return line(fmt::format("rank {}", n),
              fmt::format("node {}, {}, {}", config.nodes[n], device.name(), text));
}

// Of many devices, the two ends and the one that needs most memory.
std::string describe_devices(const PlanConfig& config) {
  constexpr std::size_t kMostListed = 8;
  const std::size_t count = config.devices.size();
  const auto fullest = static_cast<std::size_t>(std::ranges::max_element(config.device_bytes) -
                                                config.device_bytes.begin());
  std::string text;
  for (std::size_t n = 0; n < count; ++n) {
    if (count <= kMostListed || n == 0 || n == fullest || n + 1 == count) {
      text += describe_device(config, n);
    }
  }
  return text;
}

std::string describe_coupling(const PlanConfig& config) {
  constexpr std::size_t kMostListed = 8;
  std::string text;
  for (const NetworkReport& fit : config.networks) {
    text += line("network", fmt::format("{}: {} poles, error in S {:.2g} rms and {:.2g} at worst",
                                        fit.path, fit.poles, fit.rms_error, fit.worst_error));
  }
  if (config.turns > 1) {
    text += line("turns", fmt::format("{}, one for each excited port", config.turns));
  }
  if (config.coupled.empty() || config.shards.size() == 1) return text;
  text += line("terminals", bytes(config.terminal_bytes) + " a step between shards");
  for (std::size_t n = 0; n < std::min(kMostListed, config.coupled.size()); ++n) {
    const CoupledGroup& group = config.coupled[n];
    text += line("", fmt::format("{}{}: owned by shard {}, stepped on {}", group.parts.front(),
                                 group.parts.size() > 1 ? " and what it joins" : "", group.owner,
                                 fmt::join(group.shards, ", ")));
  }
  return text;
}

std::string describe_step(const PlanConfig& config) {
  const StepTime& time = config.step_time;
  std::string text = fmt::format("{} a step, {}", show_step(time.total()),
                                 show_rate(static_cast<double>(config.cells) / time.total()));
  if (config.devices.size() > 1) {
    text += fmt::format(", {:.2f} times the speed of one device", time.speed_up());
  }
  text = line("predicted", text);
  if (time.communication > 0) {
    text += line("", fmt::format("compute {}, communication {}, of which {} is exposed",
                                 show_step(time.compute), show_step(time.communication),
                                 show_step(time.exposed_communication)));
  }
  return text + line("", time.basis);
}

std::string describe_choices(const Plan& plan) {
  std::string text;
  for (const Choice& choice : plan.selection()) {
    text += line(choice.topic, fmt::format("{} ({})", choice.chosen, choice.reason));
  }
  return text + describe_devices(plan.config()) +
         line("disk", "about " + bytes(plan.config().disk_bytes));
}

std::string describe_room(const Plan& plan, const WallConfig& wall) {
  const PlanConfig& config = plan.config();
  return line("nodes",
              fmt::format("{}, on {} patches of order {}; at least {:.3g} a wavelength",
                          config.cells, wall.patches, wall.order, wall.nodes_per_wavelength)) +
         describe_choices(plan) +
         line("expected",
              fmt::format("{} for {} iterations ({})", show_duration(config.expected_seconds),
                          config.expected_steps, config.step_time.basis));
}

}  // namespace

std::string show_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

std::string show_rate(double cells_per_second) {
  return cells_per_second < 1e9 ? fmt::format("{:.1f} Mcell/s", cells_per_second / 1e6)
                                : fmt::format("{:.2f} Gcell/s", cells_per_second / 1e9);
}

std::string describe_plan(const Plan& plan) {
  const PlanConfig& config = plan.config();
  if (config.wall) return describe_room(plan, *config.wall);
  std::string text = line("cells", fmt::format("{} = {}, absorbing layers included",
                                               fmt::join(config.grid, " x "), config.cells));
  text += line("time step",
               fmt::format("{:.4g} s, set by {}", config.time_step, config.time_step_cause));
  for (const MaterialFit& fit : material_fits(plan)) text += line("material", fit.summary());
  text += describe_coupling(config);
  text += describe_choices(plan);
  text += describe_step(config);
  const std::string steps = config.expected_steps == config.most_steps
                                ? fmt::format("{} steps", config.most_steps)
                                : fmt::format("{} steps (more if it rings, up to {})",
                                              config.expected_steps, config.most_steps);
  return text +
         line("expected", fmt::format("{} for {}", show_duration(config.expected_seconds), steps));
}

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void print_warnings(const std::vector<std::string>& warnings, std::size_t first) {
  for (std::size_t n = first; n < warnings.size(); ++n) {
    tell(fmt::format("warning: {}\n", warnings[n]));
  }
}

ProgressLine::ProgressLine() : terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressLine::show(const Progress& progress) {
  if (progress.seconds < next_seconds_) return;
  next_seconds_ = progress.seconds + (terminal_ ? 0.1 : 5);
  clear();
  const std::string state =
      iterates ? fmt::format("iteration {}  residual {:.1e}", progress.steps, progress.energy_ratio)
               : fmt::format("step {}  {}  energy {:.1e} of peak", progress.steps,
                             show_rate(progress.cells_per_second), progress.energy_ratio);
  tell(fmt::format("{}  about {} left{}", state, show_duration(progress.seconds_left),
                   terminal_ ? "" : "\n"));
  drawn_ = terminal_;
}

void ProgressLine::clear() {
  if (drawn_) tell("\r\033[K");
  drawn_ = false;
}

}  // namespace yeescope::cli
