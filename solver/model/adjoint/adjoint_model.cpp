#include "model/adjoint/adjoint_model.h"

#include <fmt/format.h>

#include <set>

#include "model/adjoint/refusals.h"
#include "model/adjoint/transposed.h"
#include "model/model.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Two monitors may have one frequency, but for the rounding of their ranges.
constexpr double kSameFrequency = 1e-12;
constexpr std::size_t kMaxSeedWeights = std::size_t{1} << 27;

std::vector<double> frequencies_of(const Model& model, const std::vector<PlacedGoal>& goals) {
  std::vector<double> all;
  for (const PlacedGoal& goal : goals) {
    for (const std::size_t frame : goal.frames) {
      all.push_back(model.monitors.bands[goal.band][frame]);
    }
  }
  std::ranges::sort(all);
  const auto same = [](double low, double high) { return high - low <= kSameFrequency * low; };
  all.erase(std::ranges::unique(all, same).begin(), all.end());
  return all;
}

std::optional<SeedPulses> choose_pulses(const Model& model,
                                        const std::vector<double>& frequencies) {
  const AdjointMethod asked = model.spec().optimization.method;
  if (asked == AdjointMethod::exact || (asked == AdjointMethod::automatic && !model.stop.decay)) {
    return std::nullopt;
  }
  const auto give_up = [&](const std::string& cause) {
    if (asked == AdjointMethod::automatic) return std::nullopt;
    throw InputError("optimization.method", fmt::format(R"({}; use "exact")", cause));
  };
  const TimeSignal& signal = model.excitation.signal();
  if (signal.continuous) return give_up("a continuous wave never decays");
  if (!can_lose_energy(model.spec(), model.geometry)) {
    return give_up("nothing absorbs, so the fields never decay");
  }
  if (frequencies.size() > kMaxPulsedFrequencies) {
    return give_up(fmt::format("the goals have {} frequencies, and this method takes {}",
                               frequencies.size(), kMaxPulsedFrequencies));
  }
  const double dt = model.time_step.seconds;
  auto pulses =
      make_seed_pulses(frequencies, dt, steps_to_reach(signal.end, dt), 4 * model.stop.last_step);
  return pulses ? std::move(pulses)
                : give_up("the goals' frequencies are too close together for so short a run");
}

CompiledMonitor view_of_designs(const Geometry& geometry) {
  CompiledMonitor monitor{.name = "", .path = "designs"};
  DesignView view;
  for (int design = 0; design < std::ssize(geometry.designs()); ++design) {
    for (int axis = 0; axis < 3; ++axis) {
      Patch patch{component_of(kElectric, axis)};
      for (int a = 0; a < 3; ++a) {
        for (const int index : designed_indices(geometry, design, patch.component, a)) {
          patch.add_value(a, geometry.grid()[a], index);
        }
      }
      if (std::ranges::any_of(patch.points, [](const auto& line) { return line.empty(); })) {
        continue;
      }
      monitor.patches.push_back(std::move(patch));
      view.designs.push_back(design);
    }
  }
  monitor.output = std::move(view);
  return monitor;
}

void add_views(Model& model, const AdjointModel& adjoint) {
  Monitors& monitors = model.monitors;
  CompiledMonitor view = view_of_designs(model.geometry);
  if (adjoint.pulses) {
    view.band = static_cast<int>(monitors.bands.size());
    monitors.bands.push_back(adjoint.frequencies);
  }
  for (; view.turn <= (adjoint.pulses ? model.turns() : 0); ++view.turn) {
    monitors.list.push_back(view);
  }
}

void add_seeds(Model& model, const AdjointModel& adjoint) {
  std::array<std::vector<YeeIndex>, kAllComponents.size()> places;
  std::set<MonitorPart> parts;
  for (const PlacedGoal& goal : adjoint.goals) parts.insert(goal.parts.begin(), goal.parts.end());
  for (const MonitorPart& part : parts) {
    for_each_read(model, part, [&](Index /*point*/, const YeeValue& value) {
      places[static_cast<std::size_t>(value.component)].push_back(value.index);
    });
  }
  for (const Component component : kAllComponents) {
    std::vector<YeeIndex>& own = places[static_cast<std::size_t>(component)];
    std::ranges::sort(own);
    own.erase(std::ranges::unique(own).begin(), own.end());
    const int count = adjoint.signals_per_field();
    const int first = model.unit_signal() + 1 + field_of(component) * count;
    if (own.size() * count > kMaxSeedWeights) {
      throw InputError("optimization.goals",
                       fmt::format("they read {} values of {} at {} frequencies, which is too many",
                                   own.size(), name_of(component), adjoint.frequencies.size()));
    }
    DenseCurrent& seed = model.sources.dense.emplace_back(component);
    seed.weights.resize(own.size() * count);
    for (const YeeIndex& index : own) {
      seed.points.push_back({index, {first, first + count}, seed.points.size() * count});
    }
  }
}

void empty_unread_monitors(const std::vector<PlacedGoal>& goals, Monitors& monitors) {
  std::set<std::size_t> read;
  for (const PlacedGoal& goal : goals) {
    for (const MonitorPart& part : goal.parts) read.insert(part.monitor);
  }
  for (std::size_t m = 0; m < monitors.list.size(); ++m) {
    if (!read.contains(m)) monitors.list[m] = {};
  }
}

}  // namespace

std::size_t AdjointModel::place_of(double frequency) const {
  return std::ranges::upper_bound(frequencies, frequency) - frequencies.begin() - 1;
}

AdjointModel compile_adjoint(Model& model) {
  check_clear_of_designs(model);
  AdjointModel adjoint{.goals = place_goals(model),
                       .frequencies = {},
                       .first_view = model.monitors.list.size(),
                       .first_seed = model.sources.dense.size()};
  adjoint.frequencies = frequencies_of(model, adjoint.goals);
  adjoint.pulses = choose_pulses(model, adjoint.frequencies);
  empty_unread_monitors(adjoint.goals, model.monitors);
  add_seeds(model, adjoint);
  add_views(model, adjoint);
  return adjoint;
}

}  // namespace yeescope
