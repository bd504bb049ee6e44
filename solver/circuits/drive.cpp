#include "circuits/drive.h"

#include <algorithm>
#include <cmath>

#include "circuits/switches.h"
#include "yeescope/spec/rf.h"

namespace yeescope {

CircuitDrive drive_of(const Circuit& circuit) {
  constexpr double kRounding = 1e-12;
  CircuitDrive drive;
  for (const spice::Node& node : circuit.netlist.nodes) {
    drive.volts = std::max(drive.volts, std::abs(node.initial));
  }
  for (const spice::Element& element : circuit.netlist.elements) {
    const spice::SourceShape& shape = element.shape;
    double most = std::max(std::abs(element.initial.value_or(0)), std::abs(shape.sine.amplitude));
    for (const auto& corner : shape.corners) most = std::max(most, std::abs(corner.value));
    const bool in_amperes = element.kind == 'i' || element.kind == 'l';
    drive.volts = std::max(drive.volts, in_amperes ? kUsualImpedance * most : most);
    const bool stays_on = std::abs(shape.corners.back().value) > kRounding * most;
    drive.end = std::max(drive.end, stays_on ? spice::kNever : shape.constant_from());
  }
  return drive;
}

bool may_amplify(const Circuit& circuit) {
  return std::ranges::any_of(circuit.netlist.elements, [](const spice::Element& element) {
    return element.is_one_of("efgh") || (element.is_one_of("rlc") && element.value < 0);
  });
}

void silence(Circuit& circuit) {
  const circuits::SwitchStates closed = circuits::Switches(circuit.netlist).states();
  for (spice::Node& node : circuit.netlist.nodes) node.initial = 0;
  for (std::size_t n = 0; n < circuit.netlist.elements.size(); ++n) {
    spice::Element& element = circuit.netlist.elements[n];
    element.shape = {};
    element.initial.reset();
    if (element.kind != 's') continue;
    element.kind = 'r';
    element.value =
        closed[n] ? element.switching.closed_resistance : element.switching.open_resistance;
  }
}

}  // namespace yeescope
