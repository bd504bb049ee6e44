#include "scene/references.h"

#include <fmt/format.h>

#include "scene/bloch_keys.h"
#include "scene/json_text.h"
#include "scene/material_library.h"
#include "scene/port_roles.h"
#include "scene/room_keys.h"
#include "scene/spelling.h"
#include "yeescope/error.h"
#include "yeescope/material_fit.h"

namespace yeescope {
namespace {

template <class Item>
void check_distinct(const std::vector<Item>& items, const std::string& list) {
  std::map<std::string_view, std::size_t> first;
  for (std::size_t n = 0; n < items.size(); ++n) {
    const auto [found, is_new] = first.emplace(items[n].name, n);
    if (is_new || items[n].name.empty()) continue;
    throw InputError(item_path(list, n) + ".name",
                     fmt::format("\"{}\" is already the name of {}", items[n].name,
                                 item_path(list, found->second)));
  }
}

void check_material(const SceneSpec& scene, const std::string& name, const std::string& path) {
  if (name == kVacuum || name == kPec || scene.materials.contains(name)) return;
  if (material_library().contains(name)) return;
  throw InputError(path, unknown_material(scene, name));
}

void check_emitter(const SceneSpec& scene, const std::string& name, const std::string& path) {
  std::vector<std::string> dipoles;
  for (const Source& source : scene.sources) {
    if (source.name.empty()) continue;
    const bool is_dipole = std::holds_alternative<DipoleSource>(source.type);
    if (source.name == name) {
      if (!is_dipole) throw InputError(path, fmt::format("\"{}\" is not a dipole", name));
      if (source.amplitude == 0) throw InputError(path, "that dipole's amplitude is zero");
      return;
    }
    if (is_dipole) dipoles.push_back(source.name);
  }
  throw InputError(path, unknown_name("dipole", name, dipoles));
}

void check_design_references(const SceneSpec& scene) {
  check_distinct(scene.designs, "designs");
  check_distinct(scene.optimization.goals, "optimization.goals");
  std::int64_t pixels = 0;
  for (std::size_t n = 0; n < scene.designs.size(); ++n) {
    const std::string path = item_path("designs", n);
    const std::vector<std::string>& materials = scene.designs[n].materials;
    for (std::size_t m = 0; m < materials.size(); ++m) {
      check_material(scene, materials[m], item_path(path + ".materials", m));
    }
    if (materials[0] == materials[1]) throw InputError(path + ".materials", "the two are the same");
    pixels += scene.designs[n].pixel_count();
    if (pixels <= kMaxDesignPixels) continue;
    throw InputError(
        path + ".pixels",
        fmt::format("the designs have {} pixels, and the limit is {}", pixels, kMaxDesignPixels));
  }
  std::vector<std::string> monitors(scene.monitors.size());
  std::ranges::transform(scene.monitors, monitors.begin(), &Monitor::name);
  for (std::size_t n = 0; n < scene.optimization.goals.size(); ++n) {
    const auto check_monitor = [&](const auto& goal) {
      if constexpr (requires { goal.monitor; }) {
        if (std::ranges::count(monitors, goal.monitor) > 0) return;
        throw InputError(item_path("optimization.goals", n) + ".monitor",
                         unknown_name("monitor", goal.monitor, monitors));
      }
    };
    std::visit(check_monitor, scene.optimization.goals[n].type);
  }
}

}  // namespace

std::set<std::string> used_materials(const SceneSpec& scene) {
  std::set<std::string> used{scene.background};
  for (const Object& object : scene.objects) {
    std::ranges::copy(materials_of(object), std::inserter(used, used.end()));
  }
  for (const Design& design : scene.designs) {
    used.insert(design.materials.begin(), design.materials.end());
  }
  return used;
}

std::string unknown_material(const SceneSpec& scene, const std::string& name) {
  std::vector<std::string> known{std::string(kVacuum), std::string(kPec)};
  for (const auto& entry : scene.materials) known.push_back(entry.first);
  return fmt::format("{}; the library has {}", unknown_name("material", name, known),
                     fmt::join(library_material_names(), ", "));
}

void check_references(const SceneSpec& scene) {
  if (scene.solver == Solver::helmholtz) check_room_keys(scene);
  for (const std::string_view name : {kVacuum, kPec}) {
    if (scene.materials.contains(std::string(name))) {
      throw InputError(member_path("materials", name), "this material is built in");
    }
  }
  check_material(scene, scene.background, "background");
  for (std::size_t n = 0; n < scene.objects.size(); ++n) {
    const std::string path = item_path("objects", n);
    const std::vector<std::string> names = materials_of(scene.objects[n]);
    for (std::size_t m = 0; m < names.size(); ++m) {
      check_material(scene, names[m],
                     (m == 0 ? path : item_path(path + ".layers", m - 1)) + ".material");
    }
  }
  check_bloch_keys(scene);
  check_distinct(scene.sources, "sources");
  check_distinct(scene.monitors, "monitors");
  check_rf_references(scene);
  check_design_references(scene);
  for (std::size_t n = 0; n < scene.monitors.size(); ++n) {
    const std::string path = item_path("monitors", n);
    if (const auto* emission = std::get_if<EmissionMonitor>(&scene.monitors[n].type)) {
      check_emitter(scene, emission->source, path + ".source");
    }
    if (scene.run.save_fields && scene.monitors[n].name == kLastStepArray) {
      throw InputError(path + ".name", "run.save_fields already makes an array of this name");
    }
  }
}

}  // namespace yeescope
