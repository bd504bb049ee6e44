#include <fmt/format.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/report.h"

namespace yeescope::cli {
namespace {

volatile std::sig_atomic_t stop_requested = 0;

// The first signal ends the run in good order. A second one ends the process.
void catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { stop_requested = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a closed terminal must go on being ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

// Creating the folder claims its name, also against a run that starts at the same moment.
std::filesystem::path claim_new_folder(const std::filesystem::path& scene) {
  try {
    std::filesystem::create_directories("results");
    for (int number = 1;; ++number) {
      std::filesystem::path folder = fmt::format("results/{}-{}", scene.stem().string(), number);
      if (!std::filesystem::exists(folder) && std::filesystem::create_directory(folder)) {
        return folder;
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("results", error.code().message() + "; name a result folder with -o");
  }
}

Result solve(const Plan& plan, const std::filesystem::path& folder, RunOptions options) {
  ProgressLine line;
  catch_signals();
  options.on_progress = [&](const Progress& progress) {
    line.show(progress);
    return stop_requested == 0;
  };
  Result result = run(plan, folder, options);
  line.clear();
  return result;
}

ExitStatus report_run(const Plan& plan, const Result& result, const std::filesystem::path& folder) {
  const Summary& summary = result.summary();
  print_warnings(summary.warnings, plan.config().warnings.size());
  fmt::print(stderr, "ended by {} after {} steps in {}, at {}\nresult: {}\n",
             kEndingNames[static_cast<std::size_t>(summary.ended_by)], summary.steps,
             show_duration(summary.stepping_seconds), show_rate(summary.cells_per_second()),
             folder.string());
  if (const auto still = folder / kRenderedStill; std::filesystem::exists(still)) {
    fmt::print(stderr, "picture: {}\n", still.string());
  }
  if (summary.ended_by == Ending::divergence) {
    fmt::print(stderr, "error: {}\n", summary.divergence);
    return kDiverged;
  }
  return summary.ended_by == Ending::signal ? kFailure : kSuccess;
}

}  // namespace

Plan plan_scene(const SceneArguments& arguments) {
  Overrides overrides;
  for (const std::string& assignment : arguments.assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw InputError("--set", fmt::format("expected NAME=VALUE, found \"{}\"", assignment));
    }
    overrides[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
  return Plan(Scene::load(arguments.file, overrides), arguments.options);
}

ExitStatus check_command(const SceneArguments& arguments, bool json) {
  const Plan plan = plan_scene(arguments);
  print_warnings(plan.config().warnings);
  fmt::print("{}", json ? plan.json() : describe_plan(plan));
  return kSuccess;
}

ExitStatus run_command(const RunArguments& arguments) {
  const std::unique_ptr<FrameConsumer> frames = make_catalyst_consumer(arguments.catalyst);
  SceneArguments scene = arguments.scene;
  scene.options.frames = frames != nullptr;
  const Plan plan = plan_scene(scene);
  fmt::print(stderr, "{}", describe_plan(plan));
  print_warnings(plan.config().warnings);
  const RunOptions options{
      .replace = arguments.force, .frames = frames.get(), .drop_frames = arguments.drop_frames};
  if (arguments.folder) {
    return report_run(plan, solve(plan, *arguments.folder, options), *arguments.folder);
  }
  const std::filesystem::path folder = claim_new_folder(arguments.scene.file);
  try {
    return report_run(plan, solve(plan, folder, options), folder);
  } catch (...) {
    std::error_code kept_if_not_empty;
    std::filesystem::remove(folder, kept_if_not_empty);
    throw;
  }
}

}  // namespace yeescope::cli
