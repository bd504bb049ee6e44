#include "mesh/substance.h"

#include <set>

#include "scene/references.h"

namespace yeescope {

std::vector<Substance> substances_of(const SceneSpec& scene) {
  std::vector<Substance> substances{{.name = std::string(kVacuum)},
                                    {.name = std::string(kPec), .pec = true}};
  const std::set<std::string> used = used_materials(scene);
  for (const auto& [name, material] : scene.materials) {
    if (!used.contains(name)) continue;
    substances.push_back(material.surface_impedance ? Substance{name, {}, true, LossySurface{}}
                                                    : Substance{name, material});
  }
  return substances;
}

}  // namespace yeescope
