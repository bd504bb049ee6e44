// The monitors of ports, circuits and wires.
#pragma once

#include <map>

#include "model/model.h"

namespace yeescope {

class LumpedMonitors {
 public:
  /// It adds to the model's programs, and to the monitors' taps.
  LumpedMonitors(Model& model, Monitors& monitors) : model_(model), monitors_(monitors) {}

  void add(const TimePortMonitor& spec, CompiledMonitor& monitor);
  void add(const WireMonitor& spec, CompiledMonitor& monitor);
  void add(const TimeWireMonitor& spec, CompiledMonitor& monitor);

  /// Adds those that no scene lists, for one turn. `band` is the scene's own, if it has one.
  void add_implied(int turn, std::optional<int> band);

 private:
  void add_channel(const Reading& reading, CompiledMonitor& monitor);
  void add_port(int turn, int port, int band);
  void add_circuit(int turn, std::size_t circuit, int band);
  [[nodiscard]] std::size_t wire_named(const std::string& name) const;

  Model& model_;
  Monitors& monitors_;
  std::map<const Reading*, int> taps_;
};

}  // namespace yeescope
