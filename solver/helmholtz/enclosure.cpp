#include "helmholtz/enclosure.h"

#include <fmt/format.h>

#include "scene/constants.h"
#include "scene/json_text.h"
#include "scene/present.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope::helmholtz {
namespace {

constexpr double kMostMonitorPoints = 4e6;
constexpr double kMostStoredValues = 2e8;

Wall::Depth require_inside(const Enclosure& room, const Vec3& point, const std::string& path) {
  const Wall::Depth depth = room.wall.depth_of(room.wall.from_metres(point));
  if (depth.inside()) return depth;
  const bool is_on = !Wall::Depth{-depth.distance, depth.reach}.inside();
  throw InputError(path,
                   fmt::format("{} is {} the wall, and must be inside it",
                               show(room.scene.spec().units, point), is_on ? "on" : "outside"));
}

void check_resolution(Enclosure& room) {
  constexpr double kFewest = 3;
  constexpr double kFew = 6;
  const SceneSpec& scene = room.scene.spec();
  const double nodes = room.nodes_per_wavelength();
  const bool from_file = std::holds_alternative<FileWall>(room.spec.shape);
  const char* place = from_file ? "room.file" : "room.patches";
  const std::string cause = fmt::format(
      "too few nodes a wavelength: the largest patch has {:.2g} at {}, and an accurate answer "
      "needs "
      "{:g}",
      nodes, show(scene.units, Quantity::frequency, scene.frequencies.back()), kFew);
  if (nodes < kFewest) throw InputError(place, cause);
  if (nodes < kFew) room.warnings.push_back(fmt::format("{}: {}", place, cause));
}

void check_source(Enclosure& room) {
  const Wall::Depth depth = require_inside(room, room.spec.source, "room.source");
  if (depth.distance >= depth.reach / 2) return;
  room.warnings.push_back(fmt::format(
      "room.source: it is only {} from the wall, whose patches there are {} across; more patches "
      "would resolve its field",
      show(room.scene.spec().units, Quantity::length, depth.distance * room.wall.unit()),
      show(room.scene.spec().units, Quantity::length, 2 * depth.reach * room.wall.unit())));
}

// By default a tenth of a wavelength apart, and fine enough for a picture.
Coordinates lattice_of(const Enclosure& room, const FieldsMonitor& fields,
                       const std::string& path) {
  const SceneSpec& scene = room.scene.spec();
  const Vec3 low = fields.min.value_or(room.wall.in_metres(-1 * room.wall.radii()));
  const Vec3 high = fields.max.value_or(room.wall.in_metres(room.wall.radii()));
  const double usual = std::min(wavelength_in(scene) / 10, std::ranges::max(high - low) / 40);
  const Vec3 step =
      static_cast<double>(fields.stride) * scene.grid.step.value_or(Vec3{usual, usual, usual});
  Vec3 gaps{};
  for (int a = 0; a < 3; ++a) {
    if (high[a] > low[a]) gaps[a] = std::max(1.0, std::ceil((high[a] - low[a]) / step[a] - 1e-6));
  }
  const double points = (gaps[0] + 1) * (gaps[1] + 1) * (gaps[2] + 1);
  if (points + static_cast<double>(room.monitor_points()) > kMostMonitorPoints) {
    throw InputError(
        path,
        fmt::format(
            R"(it has {:.3g} points, and all monitors may have {:g}; "grid.step" spaces them)",
            points, kMostMonitorPoints));
  }
  Coordinates lattice;
  for (int a = 0; a < 3; ++a) {
    for (int n = 0; n <= static_cast<int>(gaps[a]); ++n) {
      lattice[a].push_back(n == 0 ? low[a] : std::lerp(low[a], high[a], n / gaps[a]));
    }
  }
  return lattice;
}

RoomMonitor place_monitor(const Enclosure& room, const Monitor& monitor, const std::string& path) {
  if (const auto* fields = std::get_if<FieldsMonitor>(&monitor.type)) {
    return {monitor.name, false, lattice_of(room, *fields, path)};
  }
  const Vec3& position = std::get<ProbeMonitor>(monitor.type).position;
  require_inside(room, position, path + ".position");
  if (position == room.spec.source) {
    throw InputError(path + ".position", "it is on the source, where the field is infinite");
  }
  return {monitor.name, true, {{{position[0]}, {position[1]}, {position[2]}}}};
}

}  // namespace

double wavelength_in(const SceneSpec& scene) {
  return present(scene.room).speed / scene.frequencies.back();
}

Enclosure::Enclosure(Scene given)
    : scene(std::move(given)),
      spec(present(scene.spec().room)),
      wall(spec, wavelength_in(scene.spec())),
      source(wall.from_metres(spec.source)) {
  check_resolution(*this);
  check_source(*this);
  for (const Monitor& monitor : scene.spec().monitors) {
    monitors.push_back(place_monitor(*this, monitor, item_path("monitors", monitors.size())));
  }
  const double values = static_cast<double>(scene.spec().frequencies.size()) *
                        static_cast<double>(monitor_points() + std::ssize(wall.nodes()));
  if (values > kMostStoredValues) {
    throw InputError("frequencies",
                     fmt::format("the wall and the monitors would have {:.3g} values, "
                                 "and the limit is {:g}",
                                 values, kMostStoredValues));
  }
}

double Enclosure::wavenumber(double frequency) const {
  return 2 * kPi * frequency / spec.speed * wall.unit();
}

double Enclosure::nodes_per_wavelength() const {
  return wall.shape().basis.count * wavelength_in(scene.spec()) / wall.unit() / wall.longest_side();
}

Index Enclosure::monitor_points() const {
  Index points = 0;
  for (const RoomMonitor& monitor : monitors) points += monitor.size();
  return points;
}

}  // namespace yeescope::helmholtz
