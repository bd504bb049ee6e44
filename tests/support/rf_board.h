#pragma once

#include <filesystem>

#include "yeescope/scene_spec.h"

namespace yeescope::test {

/// Two ports that take turns, a load, a circuit, a network and a wire, all within the five cells
/// after `x` of a board that is 14 long. Their files are written into `folder`.
SceneSpec rf_board(double x, const std::filesystem::path& folder);

}  // namespace yeescope::test
