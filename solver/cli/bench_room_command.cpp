#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numbers>

#include "bench/timing.h"
#include "cli/bench_options.h"
#include "cli/report.h"

namespace yeescope::cli {
namespace {

// x⁸ + y⁸ + z⁸ = 1, with k equal to the patches along a side, so that all sizes resolve it alike.
SceneSpec rounded_cube(int patches, Precision precision) {
  SceneSpec scene;
  scene.solver = Solver::helmholtz;
  scene.room = Room{.shape = RoundedBoxWall{{1, 1, 1}},
                    .source = {0.3, -0.2, 0.1},
                    .speed = 2 * std::numbers::pi,
                    .patches = patches,
                    .order = 8,
                    .tolerance = 1e-10};
  scene.frequencies = {static_cast<double>(patches)};
  scene.run.precision = precision;
  return scene;
}

ExitStatus room_command(const BenchArguments& arguments) {
  const Machine machine = Machine::detect(arguments.options.devices);
  const DeviceInfo device = devices_to_measure(machine, arguments.options).front();
  const int patches = arguments.size.value_or(device.kind == DeviceKind::cpu ? 3 : 10);
  if (!arguments.json) {
    fmt::print("{}, k = m = {}\n{:<8} {:>7} {:>9} {:>9} {:>10} {:>8} {:>8} {:>8}\n", device.model,
               patches, "", "nodes", "set-up", "product", "iterations", "wall", "interior",
               "balance");
  }
  Json rows = Json::array();
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    const Plan plan(Scene(rounded_cube(patches, precision)), arguments.options, machine);
    const Summary run = bench::median_run(plan, arguments.repeats);
    const RoomSummary room = run.room.value_or(RoomSummary{});
    const char* name = precision == Precision::float32 ? "float32" : "float64";
    rows.push_back({{"precision", name},
                    {"nodes", run.cells},
                    {"setup_seconds", run.setup_seconds},
                    {"product_seconds", room.product_seconds},
                    {"iterations", run.steps},
                    {"wall_error", room.wall_error.value_or(0)},
                    {"interior_error", room.interior_error.value_or(0)},
                    {"energy_balance", room.energy_balance}});
    if (arguments.json) continue;
    fmt::print("{:<8} {:>7} {:>9} {:>6.2f} ms {:>10} {:>8.1e} {:>8.1e} {:>8.1e}\n", name, run.cells,
               show_duration(run.setup_seconds), 1e3 * room.product_seconds, run.steps,
               room.wall_error.value_or(0), room.interior_error.value_or(0), room.energy_balance);
  }
  if (arguments.json) fmt::print("{}", to_text({{"version", kVersion}, {"cases", rows}}));
  return kSuccess;
}

}  // namespace

Command declare_room(CLI::App& bench, const std::shared_ptr<BenchArguments>& given) {
  CLI::App& command = *bench.add_subcommand("room", "Time and check the Helmholtz solver");
  command.add_option("--size", given->size, "Patches along each side")->check(CLI::Range(2, 32));
  add_timing_options(command, *given);
  return {&command, [=] { return room_command(*given); }};
}

}  // namespace yeescope::cli
