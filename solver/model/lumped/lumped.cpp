#include "model/lumped/lumped.h"

#include <fmt/format.h>

#include "circuits/drive.h"
#include "circuits/one_ports.h"
#include "model/lumped/closure.h"
#include "model/lumped/gaps.h"
#include "model/lumped/mirrored_parts.h"
#include "model/wires/thin_wires.h"
#include "networks/network_fit.h"
#include "scene/json_text.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class LumpedCompiler {
 public:
  explicit LumpedCompiler(Model& model)
      : model_(model),
        scene_(model.spec()),
        dt_(model.time_step.seconds),
        edges_(model),
        gaps_(place_gaps(scene_, model.geometry)) {
    check_mirrored_parts(scene_, model.grid(), gaps_);
    lay_gaps(gaps_, scene_.units, edges_, branches_, model.warnings);
    lay_wires(scene_, dt_, gaps_, edges_, branches_, model.warnings);
  }

  Lumped compile(const std::vector<Circuit>& circuits) && {
    for (std::size_t n = 0; n < circuits.size(); ++n) add_circuit(n, circuits[n]);
    for (std::size_t n = 0; n < scene_.networks.size(); ++n) add_network(n);
    add_one_ports();

    DisjointSets joined(branches_.list.size());
    for (const GapPart& part : parts_) {
      for (const int branch : part.branches) joined.join(part.branches.front(), branch);
    }
    BranchEquations equations(branches_, std::move(joined), edges_, dt_, lumped_.groups);
    close_gaps(parts_, equations, lumped_.groups);
    equations.finish();
    for (std::size_t n = 0; n < circuits.size() + scene_.networks.size(); ++n) {
      lumped_.groups[equations.group_of(parts_[n].branches.front())].paths.push_back(
          parts_[n].path);
    }
    list_readings(equations, circuits);
    return std::move(lumped_);
  }

 private:
  [[nodiscard]] int branch_of(const std::string& port) const {
    return std::ranges::find(gaps_, port, &PlacedGap::name)->branch;
  }

  void note_source(double volts, int branch) {
    double length = 0;
    for (const EdgeWeight& edge : branches_.list[branch].edges) length += std::abs(edge.weight);
    lumped_.typical_field = std::max(lumped_.typical_field, volts / length);
  }

  void add_circuit(std::size_t number, const Circuit& circuit) {
    GapPart& part = parts_.emplace_back(item_path("circuits", number));
    try {
      part.network = step_circuit(circuit, dt_, static_cast<double>(model_.stop.last_step) * dt_);
    } catch (const InputError& error) {
      throw InputError(part.path, error.what());
    }
    for (const CircuitBinding& binding : scene_.circuits[number].ports) {
      part.branches.push_back(branch_of(binding.port));
    }
    for (const auto& source : part.network.sources) {
      part.sources.emplace_back([source, dt = dt_](const Moment& moment) {
        return moment.set == 0 ? source((static_cast<double>(moment.step) + 0.5) * dt) : 0;
      });
    }
    note_source(drive_of(circuit).volts, part.branches.front());
    lumped_.gives_energy |= scene_.circuits[number].sources || may_amplify(circuit);
  }

  void add_network(std::size_t number) {
    const NetworkSpec& spec = scene_.networks[number];
    const std::string path = item_path("networks", number);
    const TouchstoneData data = read_touchstone(spec.file);
    if (data.ports != std::ssize(spec.ports)) {
      throw InputError(path + ".ports", fmt::format("the file has {} ports, and this lists {}",
                                                    data.ports, spec.ports.size()));
    }
    NetworkFit fit = fit_network(
        data, {model_.band.low, model_.band.high, dt_, spec.tolerance, spec.allow_active, path});
    std::ranges::move(fit.warnings, std::back_inserter(model_.warnings));
    lumped_.networks.push_back(
        {path, fit.poles, {fit.low, fit.high}, fit.rms_error, fit.worst_error, fit.passive});
    lumped_.gives_energy |= !fit.passive;
    GapPart& part = parts_.emplace_back(path, std::move(fit.stepped));
    for (const std::string& port : spec.ports) part.branches.push_back(branch_of(port));
  }

  // A source of √(8 R P) volts offers the power P.
  void add_port(const PlacedGap& placed) {
    const Port& port = scene_.ports[placed.port];
    const double resistance = impedance_of(port).value_or(kUsualImpedance);
    GapPart& part =
        parts_.emplace_back(placed.path, step_port(resistance), std::vector{placed.branch});
    const auto turn = std::ranges::find(model_.sources.turns, placed.port, &PortTurn::port);
    const bool excited = turn != model_.sources.turns.end();
    const double volts =
        port.amplitude * std::sqrt(8 * resistance) * model_.excitation.signal().peak;
    part.sources.emplace_back([model = &model_, number = placed.port, volts,
                               signal = excited ? turn->signals.begin : -1](const Moment& moment) {
      if (moment.adjoint != nullptr) return moment.adjoint->volts(number, moment);
      return signal < 0 ? 0.0 : volts * model->signal_value(signal, moment);
    });
    if (!excited) return;
    note_source(volts, placed.branch);
    lumped_.most_power = std::max(lumped_.most_power, volts * volts / (4 * resistance));
  }

  void add_one_ports() {
    const std::vector<int> measuring = measuring_ports(scene_);
    auto load = scene_.loads.begin();
    for (const PlacedGap& placed : gaps_) {
      if (placed.port < 0) {
        parts_.push_back({placed.path, step_load(*load++, dt_), {placed.branch}});
      }
      if (std::ranges::binary_search(measuring, placed.port)) add_port(placed);
    }
  }

  void list_readings(const BranchEquations& equations, const std::vector<Circuit>& circuits) {
    for (const PlacedGap& placed : gaps_) {
      lumped_.gaps.push_back({placed.name,
                              placed.port,
                              equations.voltage(placed.branch),
                              equations.current(placed.branch),
                              {placed.path, placed.gap.ends}});
    }
    for (const std::vector<WireStretch>& stretches : branches_.wires) {
      std::vector<WireReadings>& readings = lumped_.wires.emplace_back();
      for (const WireStretch& stretch : stretches) {
        Reading current = equations.current(stretch.branch);
        current.value = stretch.sign * current.value;
        readings.push_back(
            {stretch.distance, stretch.middle, current, equations.line_charge(stretch.branch)});
      }
    }
    for (std::size_t n = 0; n < circuits.size(); ++n) {
      std::vector<ProbeReading>& readings = lumped_.circuits.emplace_back();
      for (const Circuit::Probe& probe : circuits[n].probes) {
        readings.push_back({probe.name, probe.element >= 0, parts_[n].outputs[readings.size()]});
      }
    }
  }

  Model& model_;
  const SceneSpec& scene_;
  double dt_;
  EdgeGrid edges_;
  std::vector<PlacedGap> gaps_;
  Branches branches_;
  std::vector<GapPart> parts_;  // the circuits, the networks, and then the rest
  Lumped lumped_;
};

}  // namespace

Lumped compile_lumped(Model& model) {
  const SceneSpec& scene = model.spec();
  if (scene.ports.empty() && scene.loads.empty() && scene.wires.empty()) return {};
  return LumpedCompiler(model).compile(model.circuits);
}

}  // namespace yeescope
