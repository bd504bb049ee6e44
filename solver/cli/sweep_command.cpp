#include <fmt/format.h>

#include "cli/options.h"
#include "cli/signals.h"
#include "cli/solving.h"

namespace yeescope::cli {
namespace {

struct SweepArguments {
  SceneArguments scene;
  std::vector<std::string> over;
  std::optional<std::string> folder;
  Events events = Events::off;
  SweepOptions options{.checkpoint_seconds = kCheckpointSeconds};
};

std::string describe_start(const SweepStart& start) {
  std::vector<std::string> teams;
  teams.reserve(start.teams.size());
  for (const auto& team : start.teams) teams.push_back(fmt::to_string(fmt::join(team, "+")));
  return fmt::format("runs       {}, of which {} are done already\ndevices    {}\n", start.runs,
                     start.done, fmt::join(teams, ", "));
}

std::vector<SweptParameter> swept_parameters(const SweepArguments& arguments) {
  const Overrides set = parse_assignments(arguments.scene.assignments);
  std::vector<SweptParameter> parameters;
  for (const std::string& text : arguments.over) {
    const std::string& name = parameters.emplace_back(SweptParameter::parse(text)).name;
    if (set.contains(name)) {
      throw InputError("--set", name + " is swept, so it cannot also be set");
    }
  }
  return parameters;
}

ExitStatus sweep_command(const SweepArguments& arguments) {
  const std::vector<SweptParameter> parameters = swept_parameters(arguments);
  const Scene scene = load_scene(arguments.scene);
  // The name is the same each time, so that the same command goes on with it.
  const std::filesystem::path folder =
      arguments.folder.value_or(default_folder(arguments.scene, "sweep"));
  Audience audience;
  audience.gather(arguments.events);
  SweepStart count;
  SweepOptions options = arguments.options;
  options.plan = arguments.scene.options;
  options.on_start = [&](const SweepStart& start) {
    catch_signals();
    count = start;
    if (audience.line) audience.line->iterates = start.first.wall.has_value();
    tell(describe_start(start));
    if (audience.events) audience.events->start(start.first, folder);
  };
  options.on_progress = [&](const Progress& progress) {
    if (progress.cells_per_second > 0) audience.show(progress);
    return !stop_requested();
  };
  options.on_run = [&](const Result& run) {
    const Summary& summary = run.summary();
    audience.say(fmt::format("{}/{}  {}  ended by {} after {} steps in {}\n", ++count.done,
                             count.runs, run.folder().filename().string(),
                             kEndingNames[static_cast<std::size_t>(summary.ended_by)],
                             summary.steps, show_duration(summary.stepping_seconds)));
  };
  const Result result = sweep(scene, parameters, folder, options);
  audience.conclude(result);
  print_warnings(result.summary().warnings);
  tell(fmt::format("result: {}\n", folder.string()));
  return status_after(result.summary().ended_by);
}

}  // namespace

Command declare_sweep(CLI::App& app) {
  const auto given = std::make_shared<SweepArguments>();
  CLI::App& command =
      *app.add_subcommand("sweep", "Solve a scene over parameter values, and collect its tables");
  add_scene_options(command, given->scene);
  command
      .add_option("--over", given->over, "A parameter's values: NAME=A,B,... or NAME=FROM:TO:COUNT")
      ->required()
      ->allow_extra_args(false);
  command.add_option("-o,--output", given->folder, "The folder; by default results/NAME-sweep");
  command.add_flag("--force", given->options.replace, "Solve again the runs of another scene");
  command
      .add_option("--devices-per-run", given->options.devices_per_run, "For runs too large for one")
      ->check(CLI::Range(1, 1024));
  static constexpr std::array kEventNames{"off", "progress"};
  add_choice(command, "--events", given->events, kEventNames,
             "Reports on standard output, as JSON lines");
  add_checkpoint_interval(command, given->options.checkpoint_seconds);
  return {&command, [given] { return sweep_command(*given); }};
}

}  // namespace yeescope::cli
