#include "model/lumped/scene_circuits.h"

#include <fmt/format.h>

#include "circuits/drive.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

Circuit read_circuit(const CircuitSpec& spec, const std::string& path) {
  CircuitRequest request{spec.file, spec.subcircuit, spec.parameters, {}, spec.probes};
  for (const CircuitBinding& binding : spec.ports) {
    request.ports.push_back({binding.positive, binding.negative});
  }
  try {
    return load_circuit(request);
  } catch (const InputError& error) {
    throw InputError(path, error.what());
  }
}

}  // namespace

std::vector<Circuit> resolve_circuits(SceneSpec& scene, std::vector<std::string>& warnings) {
  std::vector<Circuit> circuits;
  for (CircuitSpec& spec : scene.circuits) {
    const std::string path = item_path("circuits", circuits.size());
    Circuit& circuit = circuits.emplace_back(read_circuit(spec, path));
    for (const std::string& warning : circuit.warnings) {
      warnings.push_back(fmt::format("{}: {}", path, warning));
    }
    if (!spec.sources) silence(circuit);
    spec.sources = drive_of(circuit).volts > 0;
  }
  return circuits;
}

double end_of_drive(const std::vector<Circuit>& circuits) {
  double end = 0;
  for (const Circuit& circuit : circuits) end = std::max(end, drive_of(circuit).end);
  return end;
}

}  // namespace yeescope
