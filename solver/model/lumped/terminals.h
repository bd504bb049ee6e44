#pragma once

#include <string>

#include "mesh/geometry.h"
#include "mesh/wire_paths.h"

namespace yeescope {

/// The shortest gap between a terminal port's conductors. It runs along an axis, unless it joins
/// the ends of two wires. Throws `InputError` at `path` if there is none.
Gap find_gap(const TerminalPort& port, const SceneSpec& scene, const Geometry& geometry,
             const std::string& path);

}  // namespace yeescope
