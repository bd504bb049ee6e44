#include "circuits/topology.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "circuits/equations.h"
#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope::circuits {
namespace {

// For each node, the first node that elements and ports join it to.
std::vector<int> islands_of(const Circuit& circuit) {
  std::vector<int> first(circuit.netlist.nodes.size());
  std::iota(first.begin(), first.end(), 0);
  const auto find = [&](int node) {
    while (first[node] != node) node = first[node] = first[first[node]];
    return node;
  };
  const auto join = [&](const std::array<int, 2>& nodes) {
    const int a = find(nodes[0]);
    const int b = find(nodes[1]);
    first[std::max(a, b)] = std::min(a, b);
  };
  for (const spice::Element& element : circuit.netlist.elements) join(element.nodes);
  for (const auto& port : circuit.ports) join(port);
  for (int& node : first) node = first[node];
  return first;
}

std::string floating(const spice::Node& node, const std::string& cause) {
  return fmt::format("node {} is floating: {}", text::shown(node.name), cause);
}

void check_loose_ends(Circuit& circuit, bool ports_to_come) {
  const spice::Netlist& netlist = circuit.netlist;
  std::vector<int> uses(netlist.nodes.size());
  const auto use = [&](const std::array<int, 2>& nodes, int times) {
    for (const int node : nodes) uses[node] += times;
  };
  for (const spice::Element& element : netlist.elements) {
    use(element.nodes, element.is_one_of("veh") ? 2 : 1);  // a source may just show a voltage
    use(element.control_nodes, 1);
  }
  for (const auto& port : circuit.ports) use(port, 2);
  for (const Circuit::Probe& probe : circuit.probes) use(probe.nodes, 2);
  for (std::size_t n = 1; n < uses.size(); ++n) {
    const spice::Node& node = netlist.nodes[n];
    if (uses[n] > 1 || node.is_pin) continue;
    const std::string message = floating(node, "only one element reaches it");
    if (!ports_to_come || !node.top_level) throw InputError(node.place, message);
    circuit.warnings.push_back(fmt::format("{}: {}, so it needs a port", node.place, message));
  }
}

// By island, the node to hold at zero in each one that has a reason to lie apart from ground.
std::map<int, int> allowed_datums(const Circuit& circuit, const std::vector<int>& island) {
  const spice::Netlist& netlist = circuit.netlist;
  std::map<int, int> datums{{0, 0}};
  const auto allow = [&](int node) { datums.emplace(island[node], node); };
  for (const auto& port : circuit.ports) allow(port[1]);
  std::set<int> used;
  for (const spice::Element& element : netlist.elements) {
    used.insert(element.nodes.begin(), element.nodes.end());
    if (element.kind != 'k') continue;
    for (const int inductor : element.refers_to) allow(netlist.elements[inductor].nodes[1]);
  }
  for (const int pin : netlist.pins) allow(pin);
  for (int node = 0; node < std::ssize(island); ++node) {
    if (!used.contains(node)) allow(node);
  }
  return datums;
}

// Islands have no common datum, so there is no voltage between them.
void check_voltages_within_islands(const Circuit& circuit, const std::vector<int>& island) {
  const spice::Netlist& netlist = circuit.netlist;
  for (const spice::Element& element : netlist.elements) {
    const auto [a, b] = element.control_nodes;
    if (island[a] == island[b]) continue;
    const int apart = island[a] != 0 ? a : b;
    throw InputError(element.place,
                     floating(netlist.nodes[apart],
                              fmt::format("it controls {}, and has no path to node {}",
                                          text::shown(element.name),
                                          text::shown(netlist.nodes[a + b - apart].name))));
  }
  for (const Circuit::Probe& probe : circuit.probes) {
    if (probe.nodes[1] == 0 || island[probe.nodes[0]] == island[probe.nodes[1]]) continue;
    throw InputError(netlist.files.at(0).string(),
                     fmt::format("probe {}: no path joins its nodes", text::shown(probe.name)));
  }
}

}  // namespace

void choose_datums(Circuit& circuit, bool ports_to_come) {
  const std::vector<int> island = islands_of(circuit);
  std::map<int, int> datums = allowed_datums(circuit, island);
  if (ports_to_come && island.size() > 1 && std::ranges::count(island, 0) == 1) {
    datums.emplace(1, 1);
  }
  for (std::size_t n = 0; n < island.size(); ++n) {
    if (datums.contains(island[n])) continue;
    const spice::Node& node = circuit.netlist.nodes[n];
    throw InputError(node.place, floating(node, "it has no path to ground or to a port"));
  }
  check_voltages_within_islands(circuit, island);
  check_loose_ends(circuit, ports_to_come);
  for (const auto& [first, datum] : datums) circuit.datums.push_back(datum);
}

// The inductance matrix is positive semidefinite if its symmetric elimination has no negative
// pivot.
void check_couplings(const spice::Netlist& netlist) {
  constexpr Wide kMargin = 1e-9;  // lets perfect couplings pass
  std::vector<SparseRow<Wide>> rows = inductances_of(netlist);
  for (int n = 0; n < std::ssize(rows); ++n) {
    const spice::Element& inductor = netlist.elements[n];
    if (rows[n].empty() || inductor.value <= 0) continue;
    const Wide pivot = rows[n][n] + kMargin * inductor.value;
    if (pivot <= 0) {
      throw InputError(inductor.place,
                       text::shown(inductor.name) +
                           ": its couplings are impossible together, since they would store a "
                           "negative energy");
    }
    for (auto a = rows[n].upper_bound(n); a != rows[n].end(); ++a) {
      for (auto b = a; b != rows[n].end(); ++b) {
        rows[a->first][b->first] -= a->second * b->second / pivot;
      }
    }
  }
}

}  // namespace yeescope::circuits
