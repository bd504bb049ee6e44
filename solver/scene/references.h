#pragma once

#include <set>
#include <string_view>

#include "yeescope/scene_spec.h"

namespace yeescope {

inline constexpr std::string_view kVacuum = "vacuum";
inline constexpr std::string_view kPec = "pec";
inline constexpr std::string_view kLastStepArray = "last_step";

/// The message for a name that is neither the scene's nor the library's.
std::string unknown_material(const SceneSpec& scene, const std::string& name);

/// Checks that names are distinct, and that each name used in the scene is defined in it.
void check_references(const SceneSpec& scene);

/// The names of the background's, the objects' and the designs'.
std::set<std::string> used_materials(const SceneSpec& scene);

}  // namespace yeescope
