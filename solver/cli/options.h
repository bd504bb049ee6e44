// Options that several commands share.
#pragma once

#include "cli/commands.h"

namespace yeescope::cli {

struct SceneArguments {
  std::string file;
  std::vector<std::string> assignments;  ///< Each NAME=VALUE.
  PlanOptions options;
  std::optional<std::string> folder{};  ///< Of the files that the scene names, if not its own.
};

template <class Enum, std::size_t Count>
void add_choice(CLI::App& command, const std::string& name, Enum& value,
                const std::array<const char*, Count>& names, const std::string& help) {
  const auto set = [&value, &names](const std::string& word) {
    value = static_cast<Enum>(std::ranges::find(names, word) - names.begin());
  };
  command.add_option_function<std::string>(name, set, help)
      ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void add_plan_options(CLI::App& command, PlanOptions& options);
void add_set_option(CLI::App& command, std::vector<std::string>& assignments);
void add_scene_options(CLI::App& command, SceneArguments& arguments);

Overrides parse_assignments(const std::vector<std::string>& assignments);
Scene load_scene(const SceneArguments& arguments);
/// `results/NAME-ending`, after the scene's file.
std::string default_folder(const SceneArguments& arguments, const std::string& ending);

}  // namespace yeescope::cli
