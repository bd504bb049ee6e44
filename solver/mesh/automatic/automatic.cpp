#include "mesh/automatic/automatic.h"

#include <fmt/format.h>

#include "mesh/automatic/features.h"
#include "mesh/automatic/merging.h"
#include "mesh/automatic/spacing.h"
#include "mesh/faces.h"
#include "mesh/wire_paths.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

void add_refinements(const GridSpec& grid, Features& features) {
  for (std::size_t n = 0; n < grid.refine.size(); ++n) {
    const Refinement& box = grid.refine[n];
    const std::string path = item_path("grid.refine", n);
    const Bounds bounds = bounds_between(box.min, box.max);
    if (!meet(bounds, features.domain)) throw InputError(path, "it lies outside the domain");
    const int cause = features.add_cause(path);
    for (int a = 0; a < 3; ++a) features.axes[a].zones.push_back({bounds[a], {box.step[a], cause}});
    features.add_region(bounds, Rank::hint, cause);
  }
}

void add_fixtures(const SceneSpec& scene, Features& features) {
  const WireFinder wires(scene.wires);
  const auto add = [&]<class Item>(const Item& item, const char* list, std::size_t n) {
    constexpr bool kIsGap = std::is_same_v<Item, LumpedPort> || std::is_same_v<Item, LumpedLoad>;
    if constexpr (requires { item.min; }) {
      const Bounds region = bounds_between(item.min, item.max);
      if constexpr (kIsGap) {
        // A wire needs no lines, and a short gap in one would only shorten the time step.
        if (wires.meets(gap_in(region, item.direction))) return;
      }
      features.add_region(region, kIsGap ? Rank::port : Rank::hint,
                          features.add_cause(item_path(list, n)));
    }
  };
  for (std::size_t n = 0; n < scene.sources.size(); ++n) {
    std::visit([&](const auto& type) { add(type, "sources", n); }, scene.sources[n].type);
  }
  for (std::size_t n = 0; n < scene.ports.size(); ++n) {
    std::visit([&](const auto& type) { add(type, "ports", n); }, scene.ports[n].type);
  }
  for (std::size_t n = 0; n < scene.loads.size(); ++n) add(scene.loads[n], "loads", n);
}

}  // namespace

bool is_automatic(const GridSpec& grid, int axis) {
  return !grid.step && std::array{&grid.x, &grid.y, &grid.z}[axis]->empty();
}

AutomaticMesh make_automatic_mesh(const SceneSpec& scene, const Structure& structure,
                                  Interval band) {
  AutomaticMesh mesh;
  std::optional<Features> features;
  for (int a = 0; a < 3; ++a) {
    if (!is_automatic(scene.grid, a)) continue;
    if (band.high <= 0) {
      throw InputError("grid", fmt::format(R"(nothing sizes the cells along {}: give "step", )"
                                           R"(lines, or the scene's "frequencies")",
                                           kAxisNames[a]));
    }
    if (!features) {
      features = find_features(scene, structure, band);
      add_refinements(scene.grid, *features);
      add_fixtures(scene, *features);
    }
    const bool periodic = faces_of(scene.boundaries, a)[0].repeats();
    const Anchors anchors = merge_marks(*features, a, scene.grid, periodic);
    mesh[a] = space_lines(anchors, features->causes, {a, scene.grid.grading, periodic});
    // One period sets no time step, since nothing varies across it.
    if (periodic && mesh[a].lines.size() == 2) mesh[a].cause.clear();
    mesh[a].merged_metal = anchors.merged_metal;
  }
  return mesh;
}

}  // namespace yeescope
