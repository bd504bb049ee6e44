#include "model/lumped/lumped_monitors.h"

#include <set>
#include <span>

#include "model/guided/mode_monitor.h"
#include "scene/json_text.h"
#include "scene/port_roles.h"

namespace yeescope {

void LumpedMonitors::add_channel(const Reading& reading, CompiledMonitor& monitor) {
  const auto [tap, is_new] = taps_.emplace(&reading, monitors_.taps.size());
  if (is_new) {
    LumpedGroup& group = model_.lumped.groups[reading.group];
    monitors_.taps.push_back(
        {Component::hx, {group.anchor, 0, 0}, reading.group, group.program.keep(reading.value)});
  }
  monitor.channels.push_back({Component::hx, {{tap->second, 1}}, true});
}

std::size_t LumpedMonitors::wire_named(const std::string& name) const {
  const std::vector<Wire>& wires = model_.spec().wires;
  return std::ranges::find(wires, name, &Wire::name) - wires.begin();
}

void LumpedMonitors::add(const TimePortMonitor& spec, CompiledMonitor& monitor) {
  const GapReadings& gap = *std::ranges::find(model_.lumped.gaps, spec.port, &GapReadings::name);
  monitor.output = ReadingTable{{{"voltage", "V"}, {"current", "A"}}};
  add_channel(gap.voltage, monitor);
  add_channel(gap.current, monitor);
}

void LumpedMonitors::add(const WireMonitor& spec, CompiledMonitor& monitor) {
  const std::size_t wire = wire_named(spec.wire);
  monitor.output = WireTable{wire};
  for (const WireReadings& place : model_.lumped.wires[wire]) {
    add_channel(place.current, monitor);
    add_channel(place.charge, monitor);
  }
}

void LumpedMonitors::add(const TimeWireMonitor& spec, CompiledMonitor& monitor) {
  const WireReadings& place = *std::ranges::min_element(
      model_.lumped.wires[wire_named(spec.wire)], {},
      [&](const auto& each) { return norm(each.position - spec.position); });
  monitor.output = ReadingTable{{{"current", "A"}, {"charge", "C/m"}}};
  add_channel(place.current, monitor);
  add_channel(place.charge, monitor);
}

void LumpedMonitors::add_port(int turn, int port, int band) {
  CompiledMonitor monitor{.name = "",
                          .output = PortTable{port},
                          .band = band,
                          .path = item_path("ports", port),
                          .turn = turn};
  const auto gap = std::ranges::find(model_.lumped.gaps, port, &GapReadings::port);
  if (gap == model_.lumped.gaps.end()) {
    add_mode_patches(model_.grid(), modes_at(model_.modes, monitor.path).seen_from_ahead().plane,
                     monitor);
  } else {
    add_channel(gap->voltage, monitor);
    add_channel(gap->current, monitor);
  }
  monitors_.list.push_back(std::move(monitor));
}

void LumpedMonitors::add_circuit(int turn, std::size_t circuit, int band) {
  const CircuitSpec& spec = model_.spec().circuits[circuit];
  CompiledMonitor monitor{.name = band < 0 ? time_table_of(spec) : spec.name,
                          .band = band,
                          .path = item_path("circuits", circuit),
                          .turn = turn};
  ReadingTable table;
  for (const ProbeReading& probe : model_.lumped.circuits[circuit]) {
    table.headings.push_back({probe.name, probe.is_current ? "A" : "V"});
    add_channel(probe.reading, monitor);
  }
  monitor.output = std::move(table);
  if (!monitor.channels.empty()) monitors_.list.push_back(std::move(monitor));
}

void LumpedMonitors::add_implied(int turn, std::optional<int> band) {
  // A pattern's gain is over the power at the excited port, at the pattern's own frequencies.
  std::set<std::pair<int, int>> wanted;
  for (const CompiledMonitor& monitor :
       std::span(monitors_.list).first(model_.spec().monitors.size())) {
    if (model_.sources.turns.empty() || !std::holds_alternative<FarFieldTable>(monitor.output)) {
      continue;
    }
    wanted.emplace(model_.sources.turns[turn].port, monitor.band);
  }
  for (const int port : measuring_ports(model_.spec())) {
    if (!band) break;
    wanted.emplace(port, *band);
    monitors_.port_band = band;
  }
  for (const auto& [port, own_band] : wanted) add_port(turn, port, own_band);
  for (std::size_t circuit = 0; circuit < model_.lumped.circuits.size(); ++circuit) {
    if (band) add_circuit(turn, circuit, *band);
    add_circuit(turn, circuit, -1);
  }
}

}  // namespace yeescope
