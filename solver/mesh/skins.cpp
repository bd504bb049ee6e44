#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>

#include "materials/skin.h"
#include "mesh/lossy_metal.h"
#include "scene/units.h"

namespace yeescope {
namespace {

Substance with_skin(const std::string& name, const Material& metal, double thickness, Band band) {
  const Skin skin = fit_skin(metal, thickness, band);
  Substance substance{.name = name,
                      .material = {.magnetic_poles = skin.poles},
                      .pec = true,
                      .surface = {{skin.depth, skin.conductance, skin.capacitance, thickness}}};
  // This is what tells the plan that some edges conduct.
  if (skin.conductance > 0) substance.material.conductivity = metal.conductivity;
  return substance;
}

// The copies of an array differ in thickness by rounding, and should share one fit.
double rounded_thickness(double thickness) {
  const std::string text = fmt::format("{:.5e}", thickness);
  std::from_chars(text.data(), text.data() + text.size(), thickness);
  return thickness;
}

}  // namespace

void add_skins(const SceneSpec& scene, const Structure& structure, Band band,
               std::vector<Substance>& substances, std::vector<Body>& bodies,
               std::vector<std::string>& notices) {
  constexpr double kFewDepths = 3;
  for (Substance& substance : substances) {
    if (!substance.surface) continue;
    substance = with_skin(substance.name, scene.materials.at(substance.name), 0, band);
  }
  std::map<std::pair<int, double>, int> sheets;
  std::set<int> noticed;
  for (Body& body : bodies) {
    if (!substances[body.substance].surface) continue;
    const std::string name = substances[body.substance].name;
    const Material& metal = scene.materials.at(name);
    const int flat = flat_axes(body.shape->bounds());
    const double depth = skin_depth(metal, band.low);
    if (flat == 0 && std::ranges::min(size(body.shape->bounds())) < kFewDepths * depth &&
        noticed.insert(body.part).second) {
      notices.push_back(fmt::format(
          "{}: the skin depth, {}, is not small beside it; give it a plain conductivity instead",
          structure.parts[body.part].path, show(scene.units, Quantity::length, depth)));
    }
    const double thickness =
        rounded_thickness(body.thickness > 0 ? body.thickness : metal.thickness.value_or(0));
    if (flat != 1 || thickness == 0) continue;
    const auto [entry, is_new] =
        sheets.try_emplace({body.substance, thickness}, static_cast<int>(substances.size()));
    if (is_new) substances.push_back(with_skin(name, metal, thickness, band));
    body.substance = entry->second;
  }
}

}  // namespace yeescope
