#pragma once

#include <array>

#include "yeescope/scene_spec.h"

namespace yeescope::test {

/// A graded scene with every kind of boundary, object, source and monitor. It has a source and
/// monitors on each x line and within each x cell, so that any cut passes through and beside some.
SceneSpec random_scene(unsigned seed, const std::array<int, 3>& cells);

}  // namespace yeescope::test
