#pragma once

#include "document/json_path.h"

namespace yeescope::gui {

bool is_room(const Json& scene);
/// Whether the scene's solver has a use for a top-level key, or for one variant of its items.
bool is_relevant(const Json& scene, const std::string& key, const std::string& variant = {});

}  // namespace yeescope::gui
