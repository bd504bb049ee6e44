#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/timing.h"
#include "cli/bench_options.h"
#include "cli/options.h"
#include "cli/report.h"
#include "plan/plan_data.h"
#include "plan/plan_json.h"
#include "plan/team_choice.h"
#include "scene/units.h"

namespace yeescope::cli {
namespace {

struct SceneChanges {
  std::vector<std::string> files;
  std::vector<std::string> assignments;
  bool write = false;
};

/// A scene's plan, and the part of its time that went on modes.
struct TimedPlan {
  Plan plan;
  double mode_seconds = 0;
};

TimedPlan plan_file(const std::string& file, const SceneChanges& changes,
                    const BenchArguments& arguments, const Machine& machine) {
  Scene scene = Scene::load(file, parse_assignments(changes.assignments));
  if (arguments.steps) {
    SceneSpec spec = scene.spec();
    spec.run.steps = *arguments.steps;
    spec.run.time = spec.run.decay = std::nullopt;
    scene = Scene(spec);
  }
  const Plan plan(scene, arguments.options, machine);
  if (model_of(plan).modes.empty()) return {plan};
  PlanOptions unsolved = arguments.options;
  unsolved.preview = true;
  const double without = Plan(scene, unsolved, machine).data().seconds;
  return {plan, std::max(0.0, plan.data().seconds - without)};
}

void print_stages(const TimedPlan& timed, const Summary& run, bool written) {
  fmt::print("{:>10} cells at {}; set-up {}, and modes {}{}\n", run.cells,
             show_rate(run.cells_per_second()),
             show_duration(run.setup_seconds - timed.mode_seconds),
             show_duration(timed.mode_seconds),
             written ? "; output " + show_duration(run.output_seconds) : "");
}

void print_comparison(const std::string& file, const PlanConfig& config, const Summary& run) {
  const double step = bench::step_seconds(run);
  const auto predicted = static_cast<double>(std::ranges::max(config.device_bytes));
  const auto taken =
      static_cast<double>(std::ranges::max(run.memory, {}, &MemoryUse::run_bytes).run_bytes);
  fmt::print("{:>10} {:>10} {:>+6.0f}% {:>10} {:>10} {:>+6.1f}%  {}\n", show_step(step),
             show_step(config.step_time.total()), 100 * (config.step_time.total() / step - 1),
             show_bytes(taken), show_bytes(predicted), 100 * (predicted / taken - 1), file);
}

Json comparison_json(const std::string& file, const TimedPlan& timed, const Summary& run) {
  Json memory = Json::array();
  for (const MemoryUse& use : run.memory) {
    memory.push_back({{"peak_bytes", use.run_bytes}, {"context_bytes", use.context_bytes}});
  }
  return {{"scene", file},
          {"steps", run.steps},
          {"step_seconds", bench::step_seconds(run)},
          {"setup_seconds", run.setup_seconds - timed.mode_seconds},
          {"mode_seconds", timed.mode_seconds},
          {"output_seconds", run.output_seconds},
          {"memory", memory},
          {"plan", plan_json(timed.plan)}};
}

ExitStatus scenes_command(const BenchArguments& arguments, const SceneChanges& changes) {
  const std::vector<std::string>& files = changes.files;
  const Machine machine = Machine::detect(arguments.options.devices);
  std::vector<TimedPlan> plans;
  for (const std::string& file : files) {
    try {
      plans.push_back(plan_file(file, changes, arguments, machine));
    } catch (const InputError& error) {
      throw InputError(error.place() == file ? "" : file, error.what());
    }
  }
  if (!arguments.json) {
    fmt::print("{}\n{:>10} {:>10} {:>7} {:>10} {:>10} {:>7}  scene\n",
               plans.front().plan.config().step_time.basis, "a step", "predicted", "error",
               "memory", "predicted", "error");
  }
  Json rows = Json::array();
  for (std::size_t n = 0; n < files.size(); ++n) {
    const Summary run = bench::median_run(plans[n].plan, arguments.repeats, changes.write);
    rows.push_back(comparison_json(files[n], plans[n], run));
    if (arguments.json) continue;
    print_comparison(files[n], plans[n].plan.config(), run);
    print_stages(plans[n], run, changes.write);
  }
  if (arguments.json) fmt::print("{}", to_text({{"version", kVersion}, {"scenes", rows}}));
  return kSuccess;
}

}  // namespace

Command declare_scenes(CLI::App& bench, const std::shared_ptr<BenchArguments>& given) {
  const auto changes = std::make_shared<SceneChanges>();
  CLI::App& command =
      *bench.add_subcommand("scenes", "Time your own scenes, beside what is predicted of them");
  command.add_option("files", changes->files, "Scenes, which are solved to their end and not kept")
      ->required();
  add_set_option(command, changes->assignments);
  command.add_option("--steps", given->steps, "Steps to take, in place of the scene's own end")
      ->check(CLI::Range(1, 1 << 30));
  command.add_flag("--write", changes->write, "Time the output too, into a temporary folder");
  add_timing_options(command, *given);
  return {&command, [=] { return scenes_command(*given, *changes); }};
}

}  // namespace yeescope::cli
