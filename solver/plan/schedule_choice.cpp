#include "plan/schedule_choice.h"

#include <fmt/format.h>

#include "mesh/images.h"
#include "plan/media_plan.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// A sweep needs a halo as deep as its steps, and takes it from one neighbour.
int most_steps_in(const Model& model, const std::vector<int>& widths) {
  const bool has_cuts = widths.size() > 1 || model.grid()[0].wraps();
  return has_cuts ? std::min(kMaxStepsPerSweep, std::ranges::min(widths)) : kMaxStepsPerSweep;
}

void check_steps_per_sweep(const Model& model, const PlanOptions& options,
                           const std::vector<int>& widths) {
  const int steps = options.steps_per_sweep;
  const char* place = "--steps-per-sweep";
  if (steps < 0 || steps > kMaxStepsPerSweep) {
    throw InputError(place, fmt::format("a sweep takes 1 to {} steps", kMaxStepsPerSweep));
  }
  if (steps > 1 && options.schedule == Schedule::split) {
    throw InputError(place, "only the fused schedule takes several steps a sweep");
  }
  if (steps > most_steps_in(model, widths)) {
    throw InputError(
        place, fmt::format("too few cells: each shard needs {} along x, and one has {}", steps,
                           std::ranges::min(widths)));
  }
}

void check_ring(const Model& model, const PlanOptions& options) {
  if (!options.ring) return;
  if (options.schedule == Schedule::split) {
    throw InputError("--ring", "only the fused schedule has a second copy to do without");
  }
  if (has_bloch_phase(model.grid())) {
    throw InputError("--ring", "E is taken again beside a Bloch seam, from the whole older copy");
  }
}

// Why a sweep can take only one step, if that is so.
const char* hold_on_steps(const Model& model, bool ring, const std::vector<int>& widths) {
  if (has_bloch_phase(model.grid())) return "the Bloch phase is applied between sweeps";
  if (const char* hold = media_hold_on_steps(model.geometry)) return hold;
  if (ring && !model.lumped.groups.empty()) {
    return "ports, circuits and wires look ahead into the copy that a ring does without";
  }
  return most_steps_in(model, widths) == 1 ? "a slab is one cell wide" : nullptr;
}

}  // namespace

std::vector<ScheduleChoice> schedule_choices(const Model& model, const PlanOptions& options,
                                             const std::vector<int>& widths) {
  check_steps_per_sweep(model, options, widths);
  check_ring(model, options);
  const int asked = options.steps_per_sweep;
  std::vector<ScheduleChoice> choices;
  if (options.schedule != Schedule::fused && asked <= 1 && !options.ring) choices.emplace_back();
  if (options.schedule == Schedule::split) return choices;
  const auto add_sweeps = [&](bool ring) {
    const char* hold = asked == 1 ? nullptr : hold_on_steps(model, ring, widths);
    const int most = hold != nullptr ? 1 : kMaxStepsPerSweep;
    for (int steps = 1; steps <= most; ++steps) {
      if (asked > 0 && steps != std::min(asked, most)) continue;
      choices.push_back({Schedule::fused, steps, ring, ring && !options.ring, hold});
    }
  };
  if (!options.ring) add_sweeps(false);
  if (!has_bloch_phase(model.grid())) add_sweeps(true);
  return choices;
}

std::string schedule_name(const PlanConfig& config) {
  if (config.schedule == Schedule::split) return "split";
  return fmt::format("fused x{}{}", config.steps_per_sweep, config.ring ? " in a ring" : "");
}

}  // namespace yeescope
