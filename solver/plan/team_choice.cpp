#include "plan/team_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "plan/schedule_choice.h"

namespace yeescope {
namespace {

// A smaller difference than this is within the error of the prediction.
constexpr double kClearGain = 1.1;
// So is about one step's worth of exchanges, whose price comes from shards on a single GPU.
constexpr double kExchangeDoubt = 30e-6;

double step_of(const PlanConfig& config) { return config.step_time.total(); }

bool about_as_fast(const PlanConfig& fewer_gpus, const PlanConfig& more) {
  return step_of(fewer_gpus) <= kClearGain * step_of(more) + kExchangeDoubt;
}

}  // namespace

PlanData fewest_fast_gpus(std::vector<PlanData> plans, std::size_t fewest) {
  const auto step = [](const PlanData& plan) { return step_of(plan.config); };
  const auto fastest = std::ranges::min_element(plans, {}, step);
  const auto chosen = std::ranges::find_if(plans.begin(), fastest, [&](const PlanData& plan) {
    return about_as_fast(plan.config, fastest->config);
  });
  Choice& choice = *std::ranges::find(chosen->selection, "devices", &Choice::topic);
  if (chosen == plans.begin() && chosen->config.devices.size() > fewest) {
    choice.reason = "the run needs their memory";
  } else if (plans.size() > 1) {
    choice.reason = chosen + 1 == plans.end() ? "fewer GPUs are predicted to be slower"
                                              : "more GPUs are predicted to gain little or lose";
    choice.measured = chosen->config.step_time.calibrated;
  }
  return std::move(*chosen);
}

PlanData fastest_schedule(std::vector<PlanData> plans, bool short_of_memory, const char* hold) {
  // The earlier ones need less memory.
  constexpr double kSlightGain = 1.03;
  auto chosen = plans.begin();
  for (auto plan = plans.begin(); plan != plans.end(); ++plan) {
    if (kSlightGain * step_of(plan->config) < step_of(chosen->config)) chosen = plan;
  }
  std::vector<std::string> times;
  times.reserve(plans.size());
  for (const PlanData& plan : plans) {
    times.push_back(schedule_name(plan.config) + " " + show_step(step_of(plan.config)));
  }
  Choice& choice = *std::ranges::find(chosen->selection, "schedule", &Choice::topic);
  std::vector<std::string> reasons;
  if (plans.size() > 1) {
    reasons.push_back(fmt::format("by the predicted step: {}", fmt::join(times, ", ")));
    choice.measured = chosen->config.step_time.calibrated;
  }
  if (short_of_memory) reasons.emplace_back("a second copy of the fields does not fit");
  if (reasons.empty()) reasons.emplace_back("as asked");
  if (hold != nullptr && chosen->config.steps_per_sweep == 1) {
    reasons.push_back(fmt::format("one step a sweep, since {}", hold));
  }
  choice.reason = fmt::to_string(fmt::join(reasons, "; "));
  return std::move(*chosen);
}

void warn_of_slowdown(PlanConfig& config, const std::vector<PlanConfig>& fewer) {
  const auto best = std::ranges::min_element(fewer, {}, step_of);
  if (best == fewer.end()) return;
  const bool slower = kClearGain * step_of(*best) <= step_of(config);
  const bool doubtful = config.devices[0].kind == DeviceKind::cuda && about_as_fast(*best, config);
  if (!slower && !doubtful) return;
  config.warnings.push_back(fmt::format(
      "--devices: {} devices {} slower than {}, at {} a step against {}{}", config.devices.size(),
      slower ? "are predicted to be" : "may be", best->devices.size(), show_step(step_of(config)),
      show_step(step_of(*best)), slower ? "" : ", which is within the error of the prediction"));
}

std::string show_step(double seconds) {
  if (seconds < 0.9995e-3) return fmt::format("{:.3g} us", seconds * 1e6);
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", seconds * 1e3)
                          : fmt::format("{:.2f} s", seconds);
}

}  // namespace yeescope
