#include "cli/options.h"
#include "cli/solving.h"

namespace yeescope::cli {
namespace {

struct RunArguments {
  SceneArguments scene;
  std::optional<std::string> folder;
  bool force = false;
  SolveArguments solve;
};

// Creating the folder claims its name, also against a run that starts at the same moment.
std::filesystem::path claim_new_folder(const SceneArguments& scene) {
  try {
    std::filesystem::create_directories("results");
    for (int number = 1;; ++number) {
      std::filesystem::path folder = default_folder(scene, std::to_string(number));
      if (!std::filesystem::exists(folder) && std::filesystem::create_directory(folder)) {
        return folder;
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("results", error.code().message() + "; name a result folder with -o");
  }
}

ExitStatus run_command(const RunArguments& arguments) {
  const auto choose_folder = [&] {
    return arguments.folder ? std::filesystem::path(*arguments.folder)
                            : claim_new_folder(arguments.scene);
  };
  const auto solve = [&](const Plan& plan, const std::filesystem::path& folder,
                         RunOptions options) {
    options.replace = arguments.force;
    try {
      return run(plan, folder, options);
    } catch (...) {
      std::error_code kept_if_not_empty;
      if (!arguments.folder) std::filesystem::remove(folder, kept_if_not_empty);
      throw;
    }
  };
  return solve_and_report(arguments.solve, arguments.scene.options,
                          {[&] { return load_scene(arguments.scene); }, choose_folder, solve});
}

}  // namespace

Command declare_run(CLI::App& app) {
  const auto given = std::make_shared<RunArguments>();
  CLI::App& run = *app.add_subcommand("run", "Solve a scene into a result folder");
  add_scene_options(run, given->scene);
  run.add_option("-o,--output", given->folder,
                 "The result folder; by default a new one in results/");
  run.add_flag("--force", given->force, "Replace the result that is in the folder");
  add_solve_options(run, given->solve);
  return {&run, [given] { return run_command(*given); }};
}

}  // namespace yeescope::cli
