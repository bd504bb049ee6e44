#include <fmt/format.h>

#include "cli/options.h"
#include "cli/report.h"
#include "yeescope/material_fit.h"

namespace yeescope::cli {
namespace {

struct MaterialArguments {
  SceneArguments scene;
  std::string name;
};

ExitStatus material_command(const MaterialArguments& arguments) {
  if (arguments.scene.file.empty()) {
    fmt::print("{}\n", fmt::join(library_material_names(), "\n"));
    return kSuccess;
  }
  const MaterialFit fit = fit_material(load_scene(arguments.scene), arguments.name);
  print_warnings(fit.warnings);
  fmt::print(stderr, "{}\n", fit.summary());
  fmt::print("{}", fit.csv());
  return kSuccess;
}

}  // namespace

Command declare_material(CLI::App& app) {
  const auto given = std::make_shared<MaterialArguments>();
  CLI::App& material = *app.add_subcommand(
      "material", "Print a material's data and fit as CSV, or with no arguments list the library");
  CLI::Option* scene = material.add_option("SCENE", given->scene.file, "The scene, for its band");
  scene->needs(material.add_option("NAME", given->name, "One of its materials, or the library's"));
  add_set_option(material, given->scene.assignments);
  return {&material, [given] { return material_command(*given); }};
}

}  // namespace yeescope::cli
