#pragma once

#include <string>
#include <vector>

#include "circuits/circuit.h"
#include "yeescope/scene_spec.h"

namespace yeescope {

/// Reads a scene's circuits, and leaves `sources` set only on those that drive it.
std::vector<Circuit> resolve_circuits(SceneSpec& scene, std::vector<std::string>& warnings);

/// When the circuits' sources have all ended, in seconds. It may be infinite.
double end_of_drive(const std::vector<Circuit>& circuits);

}  // namespace yeescope
