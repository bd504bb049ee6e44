#include "document/relevance.h"

#include <algorithm>

#include "yeescope/wall.h"

namespace yeescope::gui {

bool is_room(const Json& scene) { return text_of(member_of(scene, "solver")) == "helmholtz"; }

bool is_relevant(const Json& scene, const std::string& key, const std::string& variant) {
  if (!is_room(scene)) return key != "room";
  return std::ranges::count(kRoomKeys, key) > 0 &&
         (variant.empty() || std::ranges::count(kRoomMonitorTypes, variant) > 0);
}

}  // namespace yeescope::gui
