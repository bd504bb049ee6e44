#include "model/adjoint/goals.h"

#include <fmt/format.h>

#include <numeric>

#include "model/model.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class GoalPlacer {
 public:
  GoalPlacer(const Model& model, std::size_t number)
      : model_(model),
        goal_(model.spec().optimization.goals[number]),
        path_(item_path("optimization.goals", number)) {}

  PlacedGoal place() && {
    find_turn();
    std::visit([&](const auto& type) { add(type); }, goal_.type);
    find_frames();
    return std::move(placed_);
  }

 private:
  void find_turn() {
    if (!goal_.in) return;
    const std::vector<PortTurn>& turns = model_.sources.turns;
    const auto turn = std::ranges::find(turns, *goal_.in - 1, &PortTurn::port);
    if (turn == turns.end()) {
      throw InputError(path_ + ".in", fmt::format("no port {} is excited", *goal_.in));
    }
    placed_.turn = static_cast<int>(turn - turns.begin());
  }

  void find_frames() {
    constexpr double kTyped = 1e-6;
    const std::vector<double>& band = model_.monitors.bands[placed_.band];
    placed_.frames.resize(goal_.frequencies.empty() ? band.size() : 0);
    std::iota(placed_.frames.begin(), placed_.frames.end(), 0);
    for (const double wanted : goal_.frequencies) {
      const auto nearest =
          std::ranges::min_element(band, {}, [&](double f) { return std::abs(f - wanted); });
      if (std::abs(*nearest - wanted) > kTyped * wanted) {
        const Units& units = model_.spec().units;
        throw InputError(path_ + ".frequencies",
                         fmt::format("{} is not recorded there; the nearest is {}",
                                     show(units, Quantity::frequency, wanted),
                                     show(units, Quantity::frequency, *nearest)));
      }
      placed_.frames.push_back(nearest - band.begin());
    }
  }

  template <class Output>
  std::size_t find_monitor(const std::string& name, const char* type) {
    const std::vector<CompiledMonitor>& list = model_.monitors.list;
    const auto found = std::ranges::find_if(list, [&](const CompiledMonitor& monitor) {
      return monitor.name == name && monitor.turn == placed_.turn;
    });
    if (found == list.end() || !std::holds_alternative<Output>(found->output)) {
      throw InputError(path_ + ".monitor", fmt::format(R"("{}" is not a {} monitor)", name, type));
    }
    placed_.band = found->band;
    return found - list.begin();
  }

  // Takes the parts whose components are wanted.
  template <class Wanted>
  void read(std::size_t number, const Wanted& wanted) {
    const CompiledMonitor& monitor = model_.monitors.list[number];
    const auto take = [&](const auto& parts) {
      for (std::size_t n = 0; n < parts.size(); ++n) {
        if (wanted(parts[n].component)) placed_.parts.push_back({number, n});
      }
    };
    take(monitor.patches);
    take(monitor.channels);
  }
  void read(std::size_t number) {
    read(number, [](Component /*any*/) { return true; });
  }

  void read_field(std::size_t monitor, std::optional<Component> field) {
    read(monitor,
         [&](Component own) { return field ? own == *field : field_of(own) == kElectric; });
    if (!placed_.parts.empty()) return;
    throw InputError(path_ + ".field",
                     fmt::format("the monitor does not record {}", field ? name_of(*field) : "E"));
  }

  void add(const ProbeGoal& goal) {
    read_field(find_monitor<ProbeTable>(goal.monitor, "probe"), goal.field);
  }

  void add(const FieldsGoal& goal) {
    read_field(find_monitor<PhasorArray>(goal.monitor, "fields"), goal.field);
  }

  void add(const FluxGoal& goal) {
    read(find_monitor<FluxTable>(goal.monitor, "flux"));
    if (placed_.parts.empty()) throw InputError(path_, "no power flows through that monitor");
  }

  void add(const ModeGoal& goal) {
    const std::size_t monitor = find_monitor<ModeTable>(goal.monitor, "mode");
    if (goal.mode >= std::get<ModeTable>(model_.monitors.list[monitor].output).count) {
      throw InputError(path_ + ".mode",
                       fmt::format(R"(the monitor needs "modes": {} for that)", goal.mode + 1));
    }
    read(monitor);
  }

  // What comes back into each excited port, in each turn, is part of every entry.
  void add(const ScatteringGoal& goal) {
    const std::optional<int> band = model_.monitors.port_band;
    if (!band || model_.sources.turns.empty()) {
      throw InputError(path_, R"(S-parameters need ports, "frequencies", and no sources)");
    }
    if (goal.out > std::ssize(model_.spec().ports)) {
      throw InputError(path_ + ".out", fmt::format("there is no port {}", goal.out));
    }
    placed_.band = *band;
    for (int turn = 0; turn < model_.turns(); ++turn) {
      read(port_monitor(model_.monitors, turn, static_cast<int>(goal.out) - 1, *band));
      for (const PortTurn& excited : model_.sources.turns) {
        read(port_monitor(model_.monitors, turn, excited.port, *band));
      }
    }
  }

  const Model& model_;
  const Goal& goal_;
  std::string path_;
  PlacedGoal placed_;
};

}  // namespace

std::vector<PlacedGoal> place_goals(const Model& model) {
  std::vector<PlacedGoal> goals(model.spec().optimization.goals.size());
  for (std::size_t n = 0; n < goals.size(); ++n) goals[n] = GoalPlacer(model, n).place();
  return goals;
}

}  // namespace yeescope
