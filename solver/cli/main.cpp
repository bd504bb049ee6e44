#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"

namespace yeescope::cli {
namespace {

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
  add_choice(command, "--overlap", options.overlap, kSwitch,
             "Whether halos travel while the interior is computed");
  add_count("--threads", options.threads, "CPU threads");
}

void add_scene_options(CLI::App& command, SceneArguments& arguments) {
  command.add_option("scene", arguments.file, "The scene, a JSON file")->required();
  command.add_option("--set", arguments.assignments, "Overrides a parameter: NAME=VALUE")
      ->allow_extra_args(false);
  add_plan_options(command, arguments.options);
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

int dispatch(int argc, char** argv) {
  CLI::App app("Yeescope solves Maxwell's equations by FDTD, on GPUs or the CPU.", "yeescope");
  app.set_version_flag("--version", kVersion);
  app.require_subcommand(1);

  RunArguments running;
  CLI::App& run = *app.add_subcommand("run", "Solve a scene into a result folder");
  add_scene_options(run, running.scene);
  run.add_option("-o,--output", running.folder,
                 "The result folder; by default a new one in results/");
  run.add_flag("--force", running.force, "Replace the result that is in the folder");
  add_catalyst_options(run, running.catalyst);
  static constexpr std::array kFramePolicies{"every", "drop"};
  add_choice(run, "--frames", running.drop_frames, kFramePolicies,
             "Whether the run waits for a slow viewer, or skips frames");

  SceneArguments checking;
  bool as_json = false;
  CLI::App& check = *app.add_subcommand("check", "Validate and plan a scene, without solving it");
  add_scene_options(check, checking);
  check.add_flag("--json", as_json, "Print JSON");

  ExportArguments exporting;
  CLI::App& exporter =
      *app.add_subcommand("export", "Print a table as CSV, or stitch an array into HDF5");
  exporter.add_option("folder", exporting.folder, "The result folder")->required();
  auto* name =
      exporter.add_option("name", exporting.name, "A table or array; without it, lists the tables");
  exporter.add_option("-o,--output", exporting.file, "The file to write; an array needs one")
      ->needs(name);
  exporter.add_flag("--force", exporting.force, "Replace that file");

  std::string viewed;
  CLI::App& view = *app.add_subcommand("view", "Open a result in ParaView");
  view.add_option("folder", viewed, "The result folder")->required();

  BenchArguments benching;
  CLI::App& bench = *app.add_subcommand("bench", "Measure this machine");
  bench.add_option("cases", benching.cases, "By default, all")
      ->check(CLI::IsMember(bench_case_names()));
  bench.add_option("--size", benching.size, "Cells along each axis: 512 on a GPU, 160 on the CPU")
      ->check(CLI::Range(32, 100'000));
  bench.add_option("--steps", benching.steps, "Steps in one timing")->check(CLI::Range(1, 1 << 30));
  bench.add_option("--repeats", benching.repeats, "Timings, whose median is given")
      ->check(CLI::Range(1, 1000));
  bench.add_flag("--json", benching.json, "Print JSON");
  add_plan_options(bench, benching.options);

  bool as_markdown = false;
  CLI::App& schema = *app.add_subcommand("schema", "Print the JSON Schema of scenes");
  schema.add_flag("--markdown", as_markdown, "Print the reference page instead");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  if (run.parsed()) return run_command(running);
  if (check.parsed()) return check_command(checking, as_json);
  if (exporter.parsed()) return export_command(exporting);
  if (view.parsed()) return view_command(viewed);
  if (bench.parsed()) return bench_command(benching);
  fmt::print("{}", as_markdown ? scene_reference() : scene_schema());
  return kSuccess;
}

int report(const char* message, ExitStatus status) {
  std::cerr << "error: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace yeescope::cli

int main(int argc, char** argv) {
  using namespace yeescope::cli;
  try {
    const int status = dispatch(argc, argv);
    return std::fflush(stdout) == 0 ? status : report("cannot write to standard output", kFailure);
  } catch (const yeescope::InputError& error) {
    return report(error.what(), kBadInput);
  } catch (const std::bad_alloc&) {
    return report("out of memory", kFailure);
  } catch (const std::exception& error) {
    return report(error.what(), kFailure);
  }
}
