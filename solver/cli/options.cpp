#include "cli/options.h"

#include <fmt/format.h>

namespace yeescope::cli {

void add_plan_options(CLI::App& command, PlanOptions& options) {
  static constexpr std::array kSwitch{"off", "on"};
  const auto add_count = [&](const char* name, int& value, const char* help) {
    command.add_option(name, value, help)
        ->check(CLI::Range(1, 1 << 20))
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  };
  command.add_option("--devices", options.devices, "cpu, cuda:0, cuda:0,cuda:1, ...")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_count("--shards", options.shards, "Number of x slabs, dealt to the devices in order");
  command.add_option("--slabs", options.slabs, "The x cells of each slab, such as 40,24")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_choice(command, "--transport", options.transport, kTransportNames, "How halos travel");
  add_choice(command, "--schedule", options.schedule, kScheduleNames,
             "split: two passes in place; fused: one sweep between two copies");
  add_count("--steps-per-sweep", options.steps_per_sweep, "Steps in one fused sweep: 1 or 2");
  command.add_flag("--ring", options.ring, "Sweep into a ring of planes, not a second copy");
  add_choice(command, "--overlap", options.overlap, kSwitch,
             "Whether halos travel while the interior is computed");
  add_count("--threads", options.threads, "CPU threads");
}

void add_set_option(CLI::App& command, std::vector<std::string>& assignments) {
  command.add_option("--set", assignments, "Overrides a parameter: NAME=VALUE")
      ->allow_extra_args(false);
}

void add_scene_options(CLI::App& command, SceneArguments& arguments) {
  command.add_option("scene", arguments.file, "The scene, a JSON file")->required();
  add_set_option(command, arguments.assignments);
  command
      .add_option("--scene-folder", arguments.folder, "Reads the scene as if it lay in this folder")
      ->type_name("DIR");
  add_plan_options(command, arguments.options);
}

Overrides parse_assignments(const std::vector<std::string>& assignments) {
  Overrides overrides;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw InputError("--set", fmt::format("expected NAME=VALUE, found \"{}\"", assignment));
    }
    overrides[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
  return overrides;
}

Scene load_scene(const SceneArguments& arguments) {
  const Overrides overrides = parse_assignments(arguments.assignments);
  if (arguments.folder) return Scene::load(arguments.file, overrides, *arguments.folder);
  return Scene::load(arguments.file, overrides);
}

std::string default_folder(const SceneArguments& arguments, const std::string& ending) {
  return fmt::format("results/{}-{}", std::filesystem::path(arguments.file).stem().string(),
                     ending);
}

}  // namespace yeescope::cli
