// A state x is a capacitor's voltage or an inductor's current. With m its value in the step:
//   trapezoidal:     dx/dt = (2 / dt) (m − x),   x' = 2 m − x
//   backward Euler:  dx/dt = (1 / dt) (m − x),   x' = m
// The first is lossless, and so a jump sets whatever is much faster than the step ringing for ever.
// One step of the second, which is passive too, lets that settle.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "circuits/circuit.h"
#include "circuits/switches.h"
#include "yeescope/error.h"
#include "yeescope/spec/rf.h"

namespace yeescope {
namespace {

using circuits::SwitchStates;
using circuits::Wide;

constexpr Wide kNegligibleEntry = 1e-18;
constexpr double kMostSwitchedSteps = 1e8;
constexpr std::size_t kMostEpochs = 1'000'000;
constexpr std::size_t kMostMatrices = 256;

enum class Rule : unsigned char { trapezoidal, backward_euler };

// Finds M a column at a time, as the response to one state, port or source.
class Discretiser {
 public:
  Discretiser(const Circuit& circuit, double dt)
      : circuit_(circuit),
        elements_(circuit.netlist.elements),
        dt_(dt),
        inductances_(circuits::inductances_of(circuit.netlist)) {
    for (int n = 0; n < std::ssize(elements_); ++n) {
      if (circuits::has_state(elements_[n])) states_.push_back(n);
      if (!elements_[n].shape.is_zero()) sources_.push_back(n);
    }
  }

  // All but the matrices, the epochs and the sources.
  [[nodiscard]] SteppedNetwork outline() const {
    SteppedNetwork network{.reference = std::vector(circuit_.ports.size(), kUsualImpedance),
                           .outputs = static_cast<int>(circuit_.probes.size()),
                           .epochs = {}};
    const auto& nodes = circuit_.netlist.nodes;
    for (const int state : states_) {
      const spice::Element& element = elements_[state];
      const double across = nodes[element.nodes[0]].initial - nodes[element.nodes[1]].initial;
      network.states.push_back({element.initial.value_or(element.kind == 'c' ? across : 0),
                                std::abs(element.value) / 2});
    }
    return network;
  }

  // The trapezoidal rule takes the mean of a source at a step's two ends, and backward Euler its
  // value at the later one. So a capacitor across a source follows it exactly under both.
  void add_sources(SteppedNetwork& network, Rule rule) const {
    const double earlier = rule == Rule::trapezoidal ? 0.5 : 0;
    for (const int source : sources_) {
      network.sources.emplace_back([shape = elements_[source].shape, dt = dt_, earlier](double t) {
        return earlier * shape.at(t - dt / 2) + (1 - earlier) * shape.at(t + dt / 2);
      });
    }
  }

  int matrix(const SwitchStates& closed, Rule rule, SteppedNetwork& network) {
    const auto [found, is_new] = matrices_.try_emplace({closed, rule}, network.matrices.size());
    if (is_new) network.matrices.push_back(make_matrix(closed, rule));
    return found->second;
  }

 private:
  using Drive = circuits::SparseRow<Wide>;

  [[nodiscard]] int branch(int element) const { return circuits::branch_index(circuit_, element); }

  [[nodiscard]] std::map<int, Drive> drives_by_column(Wide rate, Rule rule) const {
    std::map<int, Drive> drives;
    int column = 0;
    for (const int state : states_) {
      Drive& drive = drives[column++];
      drive[branch(state)] = rate * elements_[state].value;
      for (const auto& [other, henries] : inductances_[state]) {
        drive[branch(other)] = rate * henries;
      }
    }
    for (int port = 0; port < std::ssize(circuit_.ports); ++port) {
      drives[column++][circuits::port_index(circuit_, port)] = 1;
    }
    if (rule == Rule::backward_euler) column += int(sources_.size());
    for (const int source : sources_) drives[column++][branch(source)] = 1;
    return drives;
  }

  [[nodiscard]] std::vector<Wide> column_of(const std::vector<Wide>& solution, int column,
                                            Rule rule) const {
    const auto across = [&](const auto& nodes) { return solution[nodes[0]] - solution[nodes[1]]; };
    std::vector<Wide> values;
    for (const int state : states_) {
      const spice::Element& element = elements_[state];
      const Wide within = element.kind == 'c' ? across(element.nodes) : solution[branch(state)];
      const Wide before = std::ssize(values) == column ? 1 : 0;
      values.push_back(rule == Rule::trapezoidal ? 2 * within - before : within);
    }
    values.insert(values.end(), solution.begin() + circuits::port_index(circuit_, 0),
                  solution.end());
    for (const Circuit::Probe& probe : circuit_.probes) {
      values.push_back(probe.element < 0 ? across(probe.nodes) : solution[branch(probe.element)]);
    }
    return values;
  }

  [[nodiscard]] std::vector<MatrixEntry> make_matrix(const SwitchStates& closed, Rule rule) const {
    const Wide rate = Wide(rule == Rule::trapezoidal ? 2 : 1) / dt_;
    const auto factors = circuits::factorise(circuit_, rate, closed, kUsualImpedance);
    std::vector<MatrixEntry> entries;
    for (const auto& [column, drive] : drives_by_column(rate, rule)) {
      std::vector<Wide> right(circuits::unknown_count(circuit_));
      for (const auto& [row, value] : drive) right[row] = value;
      const std::vector<Wide> values = column_of(factors.solve(std::move(right)), column, rule);
      Wide greatest = 0;
      for (const Wide value : values) greatest = std::max(greatest, std::abs(value));
      const Wide negligible = kNegligibleEntry * std::min<Wide>(greatest, 1);
      for (int row = 0; row < std::ssize(values); ++row) {
        const auto value = double(values[row]);
        if (std::abs(value) > negligible) entries.push_back({row, column, value});
      }
    }
    std::ranges::stable_sort(entries, {}, &MatrixEntry::row);
    return entries;
  }

  const Circuit& circuit_;
  const std::vector<spice::Element>& elements_;
  double dt_;
  std::vector<circuits::SparseRow<Wide>> inductances_;
  std::vector<int> states_;
  std::vector<int> sources_;
  std::map<std::pair<SwitchStates, Rule>, int> matrices_;
};

bool starts_at_rest(const Circuit& circuit, const SteppedNetwork& network) {
  return std::ranges::all_of(network.states, [](auto state) { return state.initial == 0; }) &&
         std::ranges::all_of(circuit.netlist.elements, [](const spice::Element& element) {
           return element.shape.at(0) == 0;
         });
}

[[noreturn]] void refuse_switching(const Circuit& circuit, const std::string& cause) {
  const auto first = std::ranges::find(circuit.netlist.elements, 's', &spice::Element::kind);
  throw InputError(first->place, cause + "; give the run a shorter time");
}

}  // namespace

int matrix_at(const std::vector<SteppedNetwork::Epoch>& epochs, long step) {
  return (std::ranges::upper_bound(epochs, step, {}, &SteppedNetwork::Epoch::step) - 1)->matrix;
}

SteppedNetwork step_circuit(const Circuit& circuit, double dt, double until) {
  Discretiser discretiser(circuit, dt);
  SteppedNetwork network = discretiser.outline();
  circuits::Switches switches(circuit.netlist);
  const double steps = std::min(until, switches.constant_from()) / dt + 3;
  if (steps > kMostSwitchedSteps) {
    refuse_switching(
        circuit, fmt::format("switches are followed for at most {:g} steps", kMostSwitchedSteps));
  }
  const bool at_rest = starts_at_rest(circuit, network);
  bool ever_settles = false;
  bool was_settling = true;
  for (int step = 0; step < int(steps); ++step) {
    const bool jumps = switches.advance_to((step + 0.5) * dt) || (step == 0 && !at_rest);
    const bool settling = jumps && !network.states.empty();
    if (jumps || was_settling) {
      const Rule rule = settling ? Rule::backward_euler : Rule::trapezoidal;
      network.epochs.push_back({step, discretiser.matrix(switches.states(), rule, network)});
    }
    if (network.epochs.size() > kMostEpochs || network.matrices.size() > kMostMatrices) {
      refuse_switching(circuit, fmt::format("the circuit switches too often to store: {} times by "
                                            "{:g} s",
                                            network.epochs.size() / 2, step * dt));
    }
    was_settling = settling;
    ever_settles |= settling;
  }
  discretiser.add_sources(network, Rule::trapezoidal);
  if (ever_settles) discretiser.add_sources(network, Rule::backward_euler);
  return network;
}

}  // namespace yeescope
