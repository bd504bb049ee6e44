#include "model/frame_channels.h"

#include <fmt/format.h>

#include <set>

#include "model/lattice.h"
#include "model/placement.h"
#include "scene/json_text.h"
#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::vector<SliceSpec> default_slices(const Grid& grid) {
  for (int a = 0; a < 3; ++a) {
    if (grid[a].cells() == 1) return {{.normal = a}};
  }
  return {{.normal = 0}, {.normal = 1}, {.normal = 2}};
}

// That of the first source, or else of the first port.
Vec3 usual_centre(const SceneSpec& scene, const Bounds& domain) {
  if (!scene.sources.empty()) {
    return std::visit([](const auto& source) { return centre_of(source); }, scene.sources[0].type);
  }
  Vec3 centre = middle(domain);
  const auto move_to = [&](const auto& port) {
    if constexpr (requires { port.min; }) centre = centre_of(port);
  };
  if (!scene.ports.empty()) std::visit(move_to, scene.ports[0].type);
  return centre;
}

Bounds plane_of(const SceneSpec& scene, const Grid& grid, const SliceSpec& slice,
                const std::string& path) {
  const int a = slice.normal;
  Bounds region = domain_of(grid);
  const double usual = usual_centre(scene, region)[a];
  const double position =
      grid[a].snap(slice.position.value_or(std::clamp(usual, region[a].low, region[a].high)));
  if (!region[a].contains(position)) {
    outside_domain(grid, scene.units, a, position, path + ".position");
  }
  region[a] = {position, position};
  return region;
}

std::size_t plane_monitor(const Monitors& monitors, const std::string& name,
                          const std::string& path) {
  std::vector<std::string> planes;
  for (std::size_t m = 0; m < monitors.list.size(); ++m) {
    const CompiledMonitor& monitor = monitors.list[m];
    const auto flat = [](const std::vector<double>& axis) { return axis.size() == 1; };
    if (!std::holds_alternative<PhasorArray>(monitor.output) ||
        std::ranges::none_of(monitor.patches[0].coordinates, flat)) {
      continue;
    }
    if (monitor.name == name) return m;
    planes.push_back(monitor.name);
  }
  throw InputError(path, unknown_name("flat fields monitor", name, planes));
}

}  // namespace

std::optional<FrameChannels> compile_frames(const SceneSpec& scene, const Grid& grid,
                                            Index default_every, bool wanted, Monitors& monitors) {
  const FramesSpec& spec = scene.frames;
  FrameChannels frames{spec.every.value_or(default_every)};
  std::set<std::string> names{kGeometryChannel};
  const auto claim = [&](const std::string& name, const std::string& path) {
    if (names.insert(name).second) return;
    throw InputError(path, fmt::format("there is already a channel named \"{}\"", name));
  };
  const auto add = [&](const std::string& name, const Bounds& region, Index stride,
                       const std::string& path) {
    claim(name, path);
    if (!wanted) return;
    frames.monitors.push_back(monitors.list.size());
    monitors.list.push_back(
        {.name = name,
         .output = FrameView{flat_axes(region) > 0},
         .every = frames.every,
         .patches = collocated_patches(grid, lattice_in(grid, region, stride),
                                       {kAllComponents.begin(), kAllComponents.end()})});
  };
  const std::vector<SliceSpec> slices = spec.slices.empty() ? default_slices(grid) : spec.slices;
  for (std::size_t n = 0; n < slices.size(); ++n) {
    const SliceSpec& slice = slices[n];
    const std::string path = item_path("frames.slices", n);
    add(slice.name.empty() ? fmt::format("slice_{}", kAxisNames[slice.normal]) : slice.name,
        plane_of(scene, grid, slice, path), 1, path + ".name");
  }
  if (spec.volume_stride) {
    add("volume", domain_of(grid), *spec.volume_stride, "frames.volume_stride");
  }
  for (std::size_t n = 0; n < spec.monitors.size(); ++n) {
    const std::string path = item_path("frames.monitors", n);
    frames.monitors.push_back(plane_monitor(monitors, spec.monitors[n], path));
    claim(spec.monitors[n], path);
  }
  return wanted ? std::optional(frames) : std::nullopt;
}

Coordinates geometry_lattice(const Grid& grid) {
  constexpr int kMostCells = 128;
  Coordinates lattice;
  for (int a = 0; a < 3; ++a) {
    lattice[a] = lattice_in(grid, domain_of(grid),
                            divide_up(grid[a].physical_cells().size(), kMostCells))[a];
  }
  return lattice;
}

}  // namespace yeescope
