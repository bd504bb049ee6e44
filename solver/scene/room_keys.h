#pragma once

#include "yeescope/scene_spec.h"

namespace yeescope {

/// Refuses whatever the scene of a room has that only FDTD would use.
void check_room_keys(const SceneSpec& scene);

}  // namespace yeescope
