#include <nlohmann/json.hpp>

#include "engine/destination.h"
#include "formats/density_file.h"
#include "optimize/pixel_shapes.h"
#include "plan/plan_data.h"
#include "results/files.h"
#include "results/manifest.h"
#include "scene/file_bytes.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"
#include "yeescope/optimize.h"

namespace yeescope {
namespace {

void write_shapes(const std::filesystem::path& folder, const std::string& name,
                  const DesignRegion& region, std::span<const double> pixels, const Units& units) {
  constexpr int kMostLayers = 32767;
  const double unit = unit_size(units, Quantity::length);
  write_text(folder / (name + ".stl"), stl_file_of(surface_of(region, pixels, unit)));
  if (region.pixels()[2] > kMostLayers) return;
  write_text(folder / (name + ".gds"), gdsii::file_of("design", rectangles_of(region, pixels)));
}

}  // namespace

Scene save_design(const DesignProblem& problem, std::span<const double> density,
                  const std::filesystem::path& folder) {
  const std::vector<double> thresholded =
      problem.meshed(density, std::numeric_limits<double>::infinity());
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    throw InputError(folder.string(), "this exists already; name a new or an empty folder");
  }
  create_directories(folder);
  const Plan& plan = problem.plan();
  const SceneSpec& scene = plan.scene().spec();
  write_scene(folder, plan.scene(), plan);
  Json document = parse_document(read_bytes(folder / kSceneFile));
  std::size_t first = 0;
  for (std::size_t n = 0; n < scene.designs.size(); ++n) {
    const Design& design = scene.designs[n];
    const std::string name = stored_name(n, design.name);
    const auto pixels = std::span(thresholded).subspan(first, design.pixel_count());
    write_text(folder / (name + ".csv"), density_text(pixels, design.pixels));
    write_text(folder / (name + "-unfiltered.csv"),
               density_text(density.subspan(first, pixels.size()), design.pixels));
    write_shapes(folder, name, plan.data().model->geometry.designs()[n], pixels, scene.units);
    Json& written = document["designs"][n];
    for (const char* key : {"density", "filter_radius", "sharpness", "threshold"}) {
      written.erase(key);
    }
    written["file"] = name + ".csv";
    first += pixels.size();
  }
  write_text(folder / kSceneFile, to_text(document));
  return Scene::load(folder / kSceneFile);
}

}  // namespace yeescope
