#include "cli/solving.h"

#include <functional>

#include "cli/options.h"
#include "cli/report.h"
#include "cli/run_report.h"
#include "cli/signals.h"

namespace yeescope::cli {
namespace {

ExitStatus solve_launched(const Launch& launch, const SolveArguments& arguments,
                          PlanOptions options, const SolveTask& task) {
  Audience audience;
  std::unique_ptr<FrameConsumer> frames;
  launch.agree([&] {
    if (!launch.speaks()) return;
    audience.gather(arguments.events);
    frames = make_catalyst_consumer(arguments.catalyst);
    if (arguments.events == Events::frames) frames = audience.events->frames(std::move(frames));
  });
  const bool streams = arguments.events == Events::frames;
  options.frames = streams || arguments.catalyst.any();
  const Plan plan = launch.plan(task.load, options);
  launch.agree(catch_signals);  // on every rank, before anyone is told that the run has begun
  std::filesystem::path folder;
  launch.agree([&] {
    if (plan.config().wall && arguments.catalyst.any()) {
      throw InputError("solver",
                       "a room has no frames for Catalyst; yeescope view shows its result");
    }
    if (!launch.speaks()) return;
    if (audience.line) audience.line->iterates = plan.config().wall.has_value();
    tell(describe_plan(plan));
    print_warnings(plan.config().warnings);
    folder = task.choose_folder();
    if (audience.events) audience.events->start(plan, folder);
  });

  Progress latest;
  const auto on_progress = [&](const Progress& progress) {
    latest = progress;
    audience.show(progress);
    return !stop_requested();
  };
  CheckpointOptions checkpoints = arguments.checkpoints;
  if (launch.speaks()) checkpoints.on_failure = std::bind_front(&Audience::warn, &audience);
  const Result result = task.solve(
      plan, folder,
      {.on_progress = on_progress,
       .frames = frames.get(),
       .drop_frames = streams && !arguments.catalyst.any() ? true : arguments.drop_frames,
       .ranks = launch.ranks(),
       .checkpoints = checkpoints,
       .profile = arguments.profile});
  audience.conclude(result);
  if (launch.speaks()) report_run(plan, result, latest, folder);
  return status_after(result.summary().ended_by);
}

}  // namespace

ExitStatus status_after(Ending ending) {
  if (ending == Ending::divergence) return kDiverged;
  return ending == Ending::signal ? kFailure : kSuccess;
}

void add_catalyst_options(CLI::App& command, CatalystOptions& options) {
  command
      .add_option("--catalyst", options.scripts, "Runs a ParaView Catalyst script on the frames")
      ->type_name("SCRIPT")
      ->allow_extra_args(false);
  command.add_flag("--render", options.render, "Leaves pictures and an animation in the result");
  command.add_option("--live", options.live, "Sends the frames to ParaView's Catalyst Live")
      ->type_name("HOST:PORT")
      ->expected(0, 1)
      ->default_str(kDefaultLiveAddress);
}

void add_rank_timeout(CLI::App& command, double& seconds) {
  command.add_option("--rank-timeout", seconds, "The longest wait for another rank")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.1, 1e9))
      ->capture_default_str();
}

void add_checkpoint_interval(CLI::App& command, double& seconds) {
  command
      .add_option("--checkpoint-every", seconds,
                  "Seconds between checkpoints; 0 for none until it is stopped")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e9))
      ->capture_default_str();
}

void add_solve_options(CLI::App& command, SolveArguments& arguments) {
  add_catalyst_options(command, arguments.catalyst);
  static constexpr std::array kFramePolicies{"every", "drop"};
  add_choice(command, "--frames", arguments.drop_frames, kFramePolicies,
             "Whether the run waits for a slow viewer, or skips frames");
  static constexpr std::array kEventNames{"off", "progress", "frames"};
  add_choice(command, "--events", arguments.events, kEventNames,
             "Reports on standard output, as JSON lines; frames adds live slices");
  add_checkpoint_interval(command, arguments.checkpoints.every_seconds);
  command.add_flag("--keep-checkpoint", arguments.checkpoints.keep,
                   "Keep a checkpoint of the last step, so that resume can extend the run");
  command.add_flag("--profile", arguments.profile,
                   "Time computing and communication, and print that beside the prediction");
  add_rank_timeout(command, arguments.rank_timeout);
}

ExitStatus solve_and_report(const SolveArguments& arguments, const PlanOptions& options,
                            const SolveTask& task) {
  return Launch::enter(options.transport, arguments.rank_timeout, [&](const Launch& launch) {
    return solve_launched(launch, arguments, options, task);
  });
}

}  // namespace yeescope::cli
