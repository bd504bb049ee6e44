#include "circuits/equations.h"

#include <fmt/format.h>

#include <cmath>

#include "circuits/switches.h"
#include "formats/text.h"
#include "scene/constants.h"
#include "yeescope/error.h"

namespace yeescope::circuits {
namespace {

template <class Scalar>
void add_voltage(SparseRow<Scalar>& row, const std::array<int, 2>& nodes, Scalar factor) {
  row[nodes[0]] += factor;
  row[nodes[1]] -= factor;
}

template <class Scalar>
SparseRow<Scalar> branch_row(const Circuit& circuit, int index, Scalar s, bool closed,
                             const SparseRow<Wide>& inductances) {
  const spice::Element& element = circuit.netlist.elements[index];
  const int own = branch_index(circuit, index);
  const Scalar value = element.value;
  const Scalar one = 1;
  SparseRow<Scalar> row;
  switch (element.kind) {
    case 'c':
      add_voltage(row, element.nodes, s * value);
      row[own] = -one;
      return row;
    case 'l':
      add_voltage(row, element.nodes, -one);
      for (const auto& [other, henries] : inductances) {
        row[branch_index(circuit, other)] = s * henries;
      }
      return row;
    case 'r':
    case 's':
    case 'v':
    case 'e':
    case 'h':
      add_voltage(row, element.nodes, one);
      break;
    default:
      row[own] = one;
  }
  if (element.kind == 'r') row[own] = -value;
  if (element.kind == 's') {
    row[own] = closed ? -element.switching.closed_resistance : -element.switching.open_resistance;
  }
  if (element.kind == 'e' || element.kind == 'g') add_voltage(row, element.control_nodes, -value);
  if (element.kind == 'f' || element.kind == 'h') {
    row[branch_index(circuit, element.refers_to[0])] -= value;
  }
  return row;
}

[[noreturn]] void refuse_singular(const Circuit& circuit, int row) {
  const spice::Netlist& netlist = circuit.netlist;
  if (row < std::ssize(netlist.nodes)) {
    const spice::Node& node = netlist.nodes[row];
    throw InputError(node.place,
                     fmt::format("the circuit is singular at node {}: nothing sets its voltage, "
                                 "as when only current sources reach it",
                                 text::shown(node.name)));
  }
  if (row >= port_index(circuit, 0)) {
    throw InputError(netlist.files.at(0).string(),
                     fmt::format("the circuit is singular at port {}: its gain has no bound",
                                 row - port_index(circuit, 0) + 1));
  }
  const spice::Element& element = netlist.elements[row - netlist.nodes.size()];
  throw InputError(
      element.place,
      fmt::format("the circuit is singular at {}: {}", text::shown(element.name),
                  element.is_one_of("ifgc")
                      ? "other elements already set its current, or leave it no path"
                      : "other elements already set its voltage, as in a loop of sources"));
}

}  // namespace

std::vector<SparseRow<Wide>> inductances_of(const spice::Netlist& netlist) {
  const std::vector<spice::Element>& elements = netlist.elements;
  std::vector<SparseRow<Wide>> rows(elements.size());
  for (int n = 0; n < std::ssize(elements); ++n) {
    if (elements[n].kind == 'l') rows[n][n] = elements[n].value;
    if (elements[n].kind != 'k') continue;
    const auto [a, b] = elements[n].refers_to;
    rows[a][b] += elements[n].value * std::sqrt(Wide(elements[a].value) * elements[b].value);
    rows[b][a] = rows[a][b];
  }
  return rows;
}

template <class Scalar>
SparseLu<Scalar> factorise(const Circuit& circuit, Scalar s, const SwitchStates& closed,
                           double reference) {
  const std::vector<spice::Element>& elements = circuit.netlist.elements;
  const std::vector<SparseRow<Wide>> inductances = inductances_of(circuit.netlist);
  std::vector<SparseRow<Scalar>> rows(unknown_count(circuit));
  // A node's row is the sum of the currents that leave it.
  const auto add_current = [&](const std::array<int, 2>& nodes, int branch, Wide sign) {
    rows[nodes[0]][branch] += sign;
    rows[nodes[1]][branch] -= sign;
  };
  for (int n = 0; n < std::ssize(elements); ++n) {
    const int branch = branch_index(circuit, n);
    rows[branch] = branch_row(circuit, n, s, closed[n], inductances[n]);
    add_current(elements[n].nodes, branch, 1);
  }
  for (int port = 0; port < std::ssize(circuit.ports); ++port) {
    const int branch = port_index(circuit, port);
    add_voltage(rows[branch], circuit.ports[port], Scalar(1));
    rows[branch][branch] = reference;
    add_current(circuit.ports[port], branch, -1);
  }
  for (const int datum : circuit.datums) rows[datum] = {{datum, Scalar(1)}};

  SparseLu<Scalar> factors(std::move(rows));
  if (factors.dependent_row() >= 0) refuse_singular(circuit, factors.dependent_row());
  if (factors.too_dense()) {
    throw InputError(circuit.netlist.files.at(0).string(),
                     "too many of the circuit's nodes are joined to each other to solve it");
  }
  return factors;
}

template SparseLu<Wide> factorise(const Circuit&, Wide, const SwitchStates&, double);

}  // namespace yeescope::circuits

namespace yeescope {

// With e = 1 at one port, the incident wave is e / 2 and each reflected one is e / 2 − R i.
SMatrix scattering(const Circuit& circuit, double frequency, double reference) {
  using namespace circuits;
  const auto factors = factorise(circuit, WideComplex(0, 2 * kPi * frequency),
                                 Switches(circuit.netlist).states(), reference);
  const int ports = int(circuit.ports.size());
  SMatrix s(std::size_t(ports) * ports);
  for (int in = 0; in < ports; ++in) {
    std::vector<WideComplex> drive(unknown_count(circuit));
    drive[port_index(circuit, in)] = 1;
    const std::vector<WideComplex> solution = factors.solve(drive);
    for (int out = 0; out < ports; ++out) {
      const int at = port_index(circuit, out);
      s[out * ports + in] = std::complex<double>(drive[at] - Wide(2 * reference) * solution[at]);
    }
  }
  return s;
}

}  // namespace yeescope
