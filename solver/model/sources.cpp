#include "model/sources.h"

#include <algorithm>
#include <variant>

#include "model/cut_edges.h"
#include "model/guided/mode_source.h"
#include "model/guided/placed_modes.h"
#include "model/impressed.h"
#include "model/waves/gaussian_beam.h"
#include "model/waves/plane_wave.h"
#include "scene/json_text.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// A lumped port has only a signal here. Its source is in its gap.
void add_turn(int number, SourceContext& context) {
  const Port& port = context.scene.ports[number];
  Sources& sources = context.sources;
  const auto count = [](const auto& list) { return static_cast<int>(list.size()); };
  const std::array before{count(sources.signals), count(sources.launched)};
  context.begin({.amplitude = port.amplitude, .phase = port.phase}, item_path("ports", number));
  context.plain_signals = {};
  if (const auto* mode = std::get_if<ModePort>(&port.type)) {
    add_source(source_of(*mode), context);
  } else {
    context.plain_signal(kElectric, 0);
    sources.launched.push_back(
        {[power = port.amplitude * port.amplitude](double /*frequency*/) { return power; }});
  }
  sources.turns.push_back(
      {number, {before[0], count(sources.signals)}, {before[1], count(sources.launched)}});
}

}  // namespace

std::span<const Launched> Sources::launched_in(int turn) const {
  if (turns.empty()) return launched;
  return std::span(launched).subspan(turns[turn].launched.begin, turns[turn].launched.size());
}

std::span<const DensePoint> DenseCurrent::in_planes(IndexRange planes) const {
  const auto start_of = [&](int plane) {
    return std::ranges::lower_bound(points, YeeIndex{plane, 0, 0}, {}, &DensePoint::index);
  };
  return {start_of(planes.begin), start_of(planes.end)};
}

Sources compile_sources(const SceneSpec& scene, const Geometry& geometry,
                        const std::vector<PlacedModes>& modes, Interval band, double time_step,
                        std::vector<std::string>& warnings) {
  SourceContext context{scene, geometry, modes, band, time_step, make_time_signal(scene), warnings};
  Sources& sources = context.sources;
  const auto parts = [&] {
    return sources.currents.size() + sources.dense.size() + sources.launched.size();
  };
  for (const Source& source : scene.sources) {
    const std::size_t before = parts();
    context.begin(source, item_path("sources", sources.paths.size()));
    std::visit([&](const auto& type) { add_source(type, context); }, source.type);
    if (parts() == before) {
      throw InputError(context.path(),
                       "the grid does not see it: metal or a wall shorts all of its current");
    }
  }
  restore_dipole_moments(scene, geometry, sources);
  for (const int port : excited_ports(scene)) add_turn(port, context);
  return std::move(sources);
}

}  // namespace yeescope
