// Linear circuits with ports, by modified nodal analysis.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "circuits/stepped_network.h"
#include "formats/scattering.h"
#include "formats/spice/netlist.h"

namespace yeescope {

inline constexpr int kMostCircuitStates = 2000;
inline constexpr int kMostDefaultProbes = 64;

/// The names of two nodes; "0" is ground.
struct CircuitPort {
  std::string positive{};  ///< If empty, the subcircuit's pin of the same number.
  std::string negative = "0";
};

struct CircuitRequest {
  std::filesystem::path file{};
  /// If empty, the file's top level; or its one outermost subcircuit, if it holds nothing else.
  std::string subcircuit{};
  std::map<std::string, double> parameters{};
  /// If empty, each pin of the subcircuit against ground.
  std::vector<CircuitPort> ports{};
  /// `v(node)`, `v(a,b)` or `i(element)`. If empty, the top level's nodes and then its elements,
  /// up to `kMostDefaultProbes`.
  std::vector<std::string> probes{};
  /// For a file on its own: a loose end that a scene's port could take is only warned of.
  bool ports_to_come = false;
};

struct Circuit {
  struct Probe {
    std::string name{};
    std::array<int, 2> nodes{};
    int element = -1;  ///< For a current.
  };

  spice::Netlist netlist{};                 ///< With the `files` that were read.
  std::vector<std::array<int, 2>> ports{};  ///< Positive and negative nodes.
  std::vector<Probe> probes{};
  /// The nodes at zero volts: ground, and one in each island that only a port or a coupling
  /// reaches.
  std::vector<int> datums{};
  std::vector<std::string> warnings{};
};

/// Reads a circuit, and checks all that needs no time step. Throws `InputError`.
Circuit load_circuit(const CircuitRequest& request);

/// By the trapezoidal rule, with the switchings up to `until` seconds. The step at each switching
/// is an epoch of its own, by backward Euler; so is the first, if the circuit starts away from
/// rest. Sources are to be asked for the time of the half step. Throws `InputError`.
SteppedNetwork step_circuit(const Circuit& circuit, double dt, double until);

/// For exp(+jωt), with the sources at zero and the switches as they start. Throws `InputError`.
SMatrix scattering(const Circuit& circuit, double frequency, double reference = 50);

}  // namespace yeescope
