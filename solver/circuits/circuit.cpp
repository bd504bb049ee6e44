#include "circuits/circuit.h"

#include <fmt/format.h>

#include <algorithm>

#include "circuits/switches.h"
#include "circuits/topology.h"
#include "formats/text.h"
#include "scene/spelling.h"
#include "yeescope/error.h"
#include "yeescope/spec/rf.h"

namespace yeescope {
namespace {

[[noreturn]] void refuse_request(const spice::Netlist& netlist, const std::string& cause) {
  throw InputError(netlist.files.at(0).string(), cause);
}

template <class Named>
int index_by_name(const std::vector<Named>& all, std::string_view noun, std::string_view name,
                  const spice::Netlist& netlist) {
  const auto found = std::ranges::find(all, text::lower_case(name), &Named::name);
  if (found != all.end()) return int(found - all.begin());
  std::vector<std::string> known;
  known.reserve(all.size());
  for (const Named& named : all) known.push_back(named.name);
  refuse_request(netlist, unknown_name(noun, name, known));
}

int node_by_name(const spice::Netlist& netlist, std::string_view name) {
  return text::lower_case(name) == "gnd" ? 0 : index_by_name(netlist.nodes, "node", name, netlist);
}

std::vector<std::array<int, 2>> bind_ports(const spice::Netlist& netlist,
                                           const std::vector<CircuitPort>& wanted) {
  std::vector<std::array<int, 2>> ports;
  for (const auto& [positive, negative] : wanted) {
    if (positive.empty() && ports.size() >= netlist.pins.size()) {
      refuse_request(netlist, fmt::format(R"(it has {} pins, so port {} needs a "positive" node)",
                                          netlist.pins.size(), ports.size() + 1));
    }
    ports.push_back(
        {positive.empty() ? netlist.pins[ports.size()] : node_by_name(netlist, positive),
         node_by_name(netlist, negative)});
    if (ports.back()[0] != ports.back()[1]) continue;
    refuse_request(netlist, fmt::format("both ends of port {} are at node {}", ports.size(),
                                        text::shown(negative)));
  }
  for (const int pin : netlist.pins) {
    if (wanted.empty() && pin != 0) ports.push_back({pin, 0});
  }
  return ports;
}

Circuit::Probe parse_probe(const spice::Netlist& netlist, const std::string& wanted) {
  std::string name = text::lower_case(wanted);
  std::erase(name, ' ');
  const std::vector<std::string_view> words = text::words_of(name, "(),");
  const bool is_voltage = name.starts_with("v(") && (words.size() == 2 || words.size() == 3);
  const bool is_current = name.starts_with("i(") && words.size() == 2;
  if (!name.ends_with(')') || (!is_voltage && !is_current)) {
    refuse_request(netlist, fmt::format("probe {}: expected v(node), v(node,node) or i(element)",
                                        text::shown(wanted)));
  }
  if (is_voltage) {
    return {
        name,
        {node_by_name(netlist, words[1]), words.size() > 2 ? node_by_name(netlist, words[2]) : 0}};
  }
  const int element = index_by_name(netlist.elements, "element", words[1], netlist);
  if (netlist.elements[element].kind == 'k') {
    refuse_request(netlist, fmt::format("probe {}: a coupling has no current", text::shown(name)));
  }
  return {name, {}, element};
}

// A result's columns are named in UTF-8, so a byte of Latin-1 is escaped: v(entr\xe9e).
std::string probe_name(char letter, const std::string& name) {
  const bool is_ascii = std::ranges::all_of(name, [](unsigned char c) { return c <= '~'; });
  const std::string quoted = fmt::format("{:?}", name);
  return fmt::format("{}({})", letter, is_ascii ? name : quoted.substr(1, quoted.size() - 2));
}

void probe_top_level(Circuit& circuit) {
  const spice::Netlist& netlist = circuit.netlist;
  for (int n = 1; n < std::ssize(netlist.nodes); ++n) {
    if (!netlist.nodes[n].top_level) continue;
    circuit.probes.push_back({probe_name('v', netlist.nodes[n].name), {n, 0}});
  }
  for (int n = 0; n < std::ssize(netlist.elements); ++n) {
    if (!netlist.elements[n].top_level || netlist.elements[n].kind == 'k') continue;
    circuit.probes.push_back({probe_name('i', netlist.elements[n].name), {}, n});
  }
  if (circuit.probes.size() > kMostDefaultProbes) circuit.probes.resize(kMostDefaultProbes);
}

void check_state_count(const spice::Netlist& netlist) {
  const auto states = std::ranges::count_if(netlist.elements, circuits::has_state);
  const auto sources = std::ranges::count_if(
      netlist.elements, [](const spice::Element& element) { return !element.shape.is_zero(); });
  if (std::max(states, sources) <= kMostCircuitStates) return;
  refuse_request(netlist, fmt::format("the circuit has {} capacitors and inductors and {} sources, "
                                      "and the limit for each is {}",
                                      states, sources, kMostCircuitStates));
}

}  // namespace

Circuit load_circuit(const CircuitRequest& request) {
  Circuit circuit{spice::read_netlist(request.file, request.subcircuit, request.parameters)};
  const spice::Netlist& netlist = circuit.netlist;
  circuit.warnings = netlist.warnings;
  check_state_count(netlist);
  circuit.ports = bind_ports(netlist, request.ports);
  for (const std::string& wanted : request.probes) {
    Circuit::Probe probe = parse_probe(netlist, wanted);
    if (std::ranges::count(circuit.probes, probe.name, &Circuit::Probe::name) > 0) {
      refuse_request(netlist, fmt::format("probe {} is given twice", text::shown(wanted)));
    }
    circuit.probes.push_back(std::move(probe));
  }
  circuits::choose_datums(circuit, request.ports_to_come);
  circuits::check_couplings(netlist);
  // A circuit that is singular by its structure is so at every s, and any other only at its poles.
  constexpr circuits::Wide kArbitraryRate = 1.2345678e10;
  (void)circuits::factorise(circuit, kArbitraryRate, circuits::Switches(netlist).states(),
                            kUsualImpedance);
  if (request.probes.empty()) probe_top_level(circuit);
  return circuit;
}

}  // namespace yeescope
