#include "scene/room_keys.h"

#include <fmt/format.h>

#include "scene/forms.h"
#include "yeescope/error.h"
#include "yeescope/wall.h"

namespace yeescope {
namespace {

void allow_only(const Json& record, const std::string& path,
                const std::vector<std::string_view>& keys) {
  for (const auto& item : record.items()) {
    if (std::ranges::count(keys, item.key()) > 0) continue;
    throw InputError(member_path(path, item.key()), "the helmholtz solver has no use for this key");
  }
}

}  // namespace

void check_room_keys(const SceneSpec& scene) {
  const Json given = form::scene().write(scene);
  allow_only(given, "", {kRoomKeys.begin(), kRoomKeys.end()});
  allow_only(given.value("grid", Json::object()), "grid", {"step"});
  allow_only(given.value("run", Json::object()), "run", {"precision"});
  if (scene.frequencies.empty()) throw InputError("frequencies", "a room needs at least one");
  for (std::size_t n = 0; n < scene.monitors.size(); ++n) {
    const Monitor& monitor = scene.monitors[n];
    const std::string path = item_path("monitors", n);
    if (std::ranges::count(kRoomMonitorTypes, given["monitors"][n]["type"].get<std::string>()) ==
        0) {
      throw InputError(path + ".type", R"(a room has only "probe" and "fields" monitors)");
    }
    allow_only(given["monitors"][n], path, {"name", "type", "position", "min", "max", "stride"});
    if (std::ranges::count(std::array{kSolutionTable, kWallNodesTable, kWallArray}, monitor.name) >
        0) {
      throw InputError(path + ".name",
                       fmt::format(R"(a room's result has a "{}" already)", monitor.name));
    }
  }
}

}  // namespace yeescope
