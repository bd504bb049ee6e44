#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/adjoint_cost.h"
#include "cli/bench_options.h"
#include "cli/report.h"
#include "scene/units.h"

namespace yeescope::cli {
namespace {

Json timing_json(const Summary& run) {
  return {{"steps", run.steps},
          {"stepping_seconds", run.stepping_seconds},
          {"seconds", whole_seconds(run)}};
}

void print_cost(const char* name, const bench::AdjointCost& cost) {
  const auto row = [&](const char* what, const Summary& run, const Summary& against) {
    fmt::print("{:<6} {:<10} {:>7} {:>9} {:>5.2f} {:>9} {:>5.2f}\n", name, what, run.steps,
               show_duration(run.stepping_seconds), run.stepping_seconds / against.stepping_seconds,
               show_duration(whole_seconds(run)), whole_seconds(run) / whole_seconds(against));
  };
  row("forward", cost.forward, cost.forward);
  row("frequency", cost.frequency, cost.forward);
  row("split", cost.split, cost.split);
  row("exact", cost.exact, cost.split);
  fmt::print("       with {} checkpoints and a window of {} steps in {}\n", cost.tape.checkpoints,
             cost.tape.window_steps, show_bytes(static_cast<double>(cost.tape.tape_bytes)));
}

ExitStatus adjoint_command(const BenchArguments& arguments) {
  const Machine machine = Machine::detect(arguments.options.devices);
  const DeviceInfo device = devices_to_measure(machine, arguments.options).front();
  const int cells =
      arguments.size.value_or(arguments.cube_size(device.kind != DeviceKind::cpu) / 2);
  if (!arguments.json) {
    fmt::print("{}, {}^3 cells\n{:<17} {:>7} {:>9} {:>5} {:>9} {:>5}\n", device.model, cells, "",
               "steps", "stepping", "times", "in all", "times");
  }
  Json rows = Json::array();
  for (const bench::AdjointCase& which : bench::adjoint_cases()) {
    const bench::AdjointCost cost =
        bench::time_adjoint(which, cells, arguments.options, machine, arguments.repeats);
    if (!arguments.json) print_cost(which.name, cost);
    rows.push_back({{"case", which.name},
                    {"size", cells},
                    {"forward", timing_json(cost.forward)},
                    {"split", timing_json(cost.split)},
                    {"frequency", timing_json(cost.frequency)},
                    {"exact", timing_json(cost.exact)},
                    {"tape_bytes", cost.tape.tape_bytes}});
  }
  if (arguments.json) fmt::print("{}", to_text({{"version", kVersion}, {"cases", rows}}));
  return kSuccess;
}

}  // namespace

Command declare_adjoint(CLI::App& bench, const std::shared_ptr<BenchArguments>& given) {
  CLI::App& command = *bench.add_subcommand("adjoint", "Time gradients beside plain solves");
  command.add_option("--size", given->size, "Cells along each side")->check(CLI::Range(40, 800));
  add_timing_options(command, *given);
  return {&command, [=] { return adjoint_command(*given); }};
}

}  // namespace yeescope::cli
