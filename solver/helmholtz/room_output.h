#pragma once

#include "helmholtz/room_solver.h"

namespace yeescope::helmholtz {

/// All of a result but its scene. The fields are in one shard's file, however they were solved.
void write_room(const std::filesystem::path& folder, const Plan& plan, RoomSolution solution);

}  // namespace yeescope::helmholtz
