#include <fmt/format.h>

#include "cli/options.h"
#include "cli/signals.h"
#include "cli/solving.h"
#include "scene/units.h"

namespace yeescope::cli {
namespace {

struct OptimizeArguments {
  SceneArguments scene;
  std::optional<std::string> folder;
  bool force = false;
  CatalystOptions catalyst;
  double rank_timeout = RankOptions{}.timeout;
};

std::string describe_problem(const DesignProblem& problem) {
  const AdjointConfig& config = problem.config();
  const std::string method =
      config.method == AdjointMethod::exact
          ? fmt::format("exact, with {} checkpoints and a window of {} steps in {}",
                        config.checkpoints, config.window_steps,
                        show_bytes(static_cast<double>(config.tape_bytes)))
          : fmt::format("frequency, with a pulse of {} steps", config.pulse_steps);
  return fmt::format("{}pixels     {}\nadjoint    {}\n", describe_plan(problem.plan()),
                     problem.density().size(), method);
}

std::string describe_iteration(const Iteration& iteration) {
  const Evaluation& found = iteration.evaluation;
  return fmt::format(
      "{:>4}  {:<14} objective {:<11.5g} grey {:>3.0f}%  goals {:.4g}  {}\n", iteration.number,
      std::isinf(iteration.sharpness) ? "thresholded"
                                      : fmt::format("sharpness {:g}", iteration.sharpness),
      found.objective, 100 * iteration.grey, fmt::join(found.goals, " "),
      iteration.remembered ? "done already" : show_duration(found.summary.stepping_seconds));
}

void report_optimization(const Result& result, const std::filesystem::path& folder) {
  print_warnings(result.summary().warnings);
  if (!result.summary().divergence.empty()) tell("error: " + result.summary().divergence + "\n");
  for (const char* part : {kDesignFolder, kConfirmationFolder, kRenderedStill}) {
    if (exists(folder / part)) tell(fmt::format("wrote {}\n", (folder / part).string()));
  }
  tell(fmt::format("result: {}\n", folder.string()));
}

ExitStatus optimize_launched(const Launch& launch, const OptimizeArguments& arguments) {
  std::unique_ptr<Scene> scene;
  std::unique_ptr<FrameConsumer> frames;
  Audience audience;
  launch.agree([&] {
    scene = std::make_unique<Scene>(load_scene(arguments.scene));
    if (!launch.speaks()) return;
    audience.gather(Events::off);
    frames = make_catalyst_consumer(arguments.catalyst);
  });
  // The name is the same each time, so that the same command goes on with it.
  const std::filesystem::path folder =
      arguments.folder.value_or(default_folder(arguments.scene, "optimized"));
  OptimizeOptions options{arguments.scene.options, arguments.force, launch.ranks(), frames.get()};
  options.on_start = [&](const DesignProblem& problem) {
    catch_signals();
    if (!launch.speaks()) return;
    tell(describe_problem(problem));
    print_warnings(problem.plan().config().warnings);
  };
  options.on_progress = [&](const Progress& progress) {
    audience.show(progress);
    return !stop_requested();
  };
  options.on_iteration = [&](const Iteration& iteration) {
    if (launch.speaks()) audience.say(describe_iteration(iteration));
  };
  const Result result = optimize(*scene, folder, options);
  audience.conclude(result);
  if (launch.speaks()) report_optimization(result, folder);
  return status_after(result.summary().ended_by);
}

}  // namespace

Command declare_optimize(CLI::App& app) {
  const auto given = std::make_shared<OptimizeArguments>();
  CLI::App& command = *app.add_subcommand("optimize", "Optimise a scene's designs for its goals");
  add_scene_options(command, given->scene);
  command.add_option("-o,--output", given->folder, "The folder; by default results/NAME-optimized");
  command.add_flag("--force", given->force,
                   "Replace a result, or the optimisation of another scene");
  add_catalyst_options(command, given->catalyst);
  add_rank_timeout(command, given->rank_timeout);
  return {&command, [given] {
            return Launch::enter(
                given->scene.options.transport, given->rank_timeout,
                [&](const Launch& launch) { return optimize_launched(launch, *given); });
          }};
}

}  // namespace yeescope::cli
