#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "bench/box_scene.h"
#include "bench/scratch_folder.h"
#include "bench/timing.h"
#include "cli/bench_options.h"
#include "cli/options.h"
#include "cli/report.h"

namespace yeescope::cli {
namespace {

struct BenchCase {
  const char* name;
  int layers;  // with layers comes a block of permittivity 4
  int shards = 0;
  Schedule schedule = Schedule::automatic;
  bool frames = false;  // three slices every 50 steps
  bool pole = false;    // the block fills a tenth of the cells, and has a Lorentz pole
  bool circuit = false;
};

constexpr std::array kCases{
    BenchCase{"vacuum", 0},
    BenchCase{"cpml", 10},
    BenchCase{"cpml-2-shards", 10, 2},
    BenchCase{.name = "cpml-frames", .layers = 10, .frames = true},
    BenchCase{.name = "cpml-pole", .layers = 10, .pole = true},
    BenchCase{.name = "cpml-circuit", .layers = 10, .circuit = true},
    BenchCase{.name = "cpml-circuit-2-shards", .layers = 10, .shards = 2, .circuit = true},
    BenchCase{"cpml-split", 10, 0, Schedule::split},
    BenchCase{"cpml-split-2-shards", 10, 2, Schedule::split},
    BenchCase{"cpml-8-layers", 8}};

Scene bench_scene(const BenchCase& bench, int size, int steps,
                  const std::filesystem::path& scratch) {
  bench::BoxScene box({size, size, size}, {bench.layers, bench.layers, bench.layers}, steps);
  if (bench.layers > 0) box.add_block();
  if (bench.circuit) box.add_circuit(scratch);
  if (bench.pole) {
    const double low = (1 - std::cbrt(0.1)) / 2;
    box.spec.objects[0].shape = Box{box.at(low, low, low), box.at(1 - low, 1 - low, 1 - low)};
    box.spec.materials["dielectric"] = {.permittivity = {2, 2, 2},
                                        .poles = {{LorentzPole{2, 40e9, 1e9}}}};
  }
  return Scene(box.spec);
}

Json time_case(const BenchCase& bench, const BenchArguments& arguments, const Machine& machine,
               bool on_gpu) {
  const int size = arguments.cube_size(on_gpu);
  const int steps = arguments.timed_steps(on_gpu);
  PlanOptions options = arguments.options;
  if (bench.shards > 0) options.shards = std::max<int>(bench.shards, std::ssize(options.devices));
  if (bench.schedule == Schedule::split) {
    options.schedule = bench.schedule;
    options.steps_per_sweep = 0;
  }
  options.frames = bench.frames;
  const bench::ScratchFolder scratch;
  const Plan plan(bench_scene(bench, size, steps, scratch.path()), options, machine);

  const Summary median = bench::median_run(plan, arguments.repeats);
  const PlanConfig& config = plan.config();
  const std::int64_t largest = std::ranges::max(config.shards, {}, &ShardConfig::bytes).bytes;
  return {
      {"case", bench.name},
      {"size", size},
      {"steps", steps},
      {"devices", plan.selection().front().chosen},
      {"model", config.devices.front().model},
      {"shards", config.shards.size()},
      {"schedule", kScheduleNames[static_cast<std::size_t>(config.schedule)]},
      {"steps_per_sweep", config.steps_per_sweep},
      {"cells_per_second", median.cells_per_second()},
      {"predicted_cells_per_second", static_cast<double>(config.cells) / config.step_time.total()},
      {"setup_seconds", median.setup_seconds},
      {"shard_bytes_per_cell", static_cast<double>(largest) / static_cast<double>(config.cells)}};
}

void print_row(const Json& row) {
  fmt::print("{:<21} {:>4}^3  {:<8} {:>6}  {:<8} {:>14}  {:>10.2f}  {}\n",
             row["case"].get<std::string>(), row["size"].get<int>(),
             row["devices"].get<std::string>(), row["shards"].get<int>(),
             row["schedule"].get<std::string>(), show_rate(row["cells_per_second"]),
             row["shard_bytes_per_cell"].get<double>(), show_duration(row["setup_seconds"]));
}

std::vector<std::string> bench_case_names() {
  std::vector<std::string> names;
  names.reserve(kCases.size());
  for (const BenchCase& bench : kCases) names.emplace_back(bench.name);
  return names;
}

// Each rank would time the same devices against the others, and store that as their calibration.
void refuse_ranks(TransportKind transport) {
  if (Ranks::launched() > 1 || transport == TransportKind::nccl ||
      transport == TransportKind::mpi) {
    throw InputError("bench",
                     "it drives all its devices from one process, so start it without a launcher "
                     "or --transport; to time ranks, use mpirun -n 2 yeescope run --profile ...");
  }
}

ExitStatus bench_command(const BenchArguments& arguments, const std::vector<std::string>& cases) {
  const Machine machine = Machine::detect(arguments.options.devices);
  const auto& devices = arguments.options.devices;
  const bool on_gpu = devices.empty() ? !machine.gpus.empty() : devices.front() != "cpu";
  Json rows = Json::array();
  for (const BenchCase& bench : kCases) {
    if (!cases.empty() && std::ranges::count(cases, bench.name) == 0) continue;
    rows.push_back(time_case(bench, arguments, machine, on_gpu));
    if (arguments.json) continue;
    if (rows.size() == 1) {
      fmt::print("{}\n{:<21} {:>6}  {:<8} {:>6}  {:<8} {:>14}  {:>10}  {}\n",
                 rows[0]["model"].get<std::string>(), "case", "cells", "devices", "shards",
                 "schedule", "rate", "bytes/cell", "set-up");
    }
    print_row(rows.back());
  }
  Json output{{"version", kVersion}, {"cases", rows}};
  // A quick trial of some cases or sizes leaves the stored calibration alone.
  if (cases.empty() && !arguments.size && !arguments.steps) {
    output["calibration"] = calibrate_and_store(arguments, machine);
  }
  if (arguments.json) fmt::print("{}", to_text(output));
  return kSuccess;
}

}  // namespace

Command declare_bench(CLI::App& app) {
  const auto given = std::make_shared<BenchArguments>();
  const auto cases = std::make_shared<std::vector<std::string>>();
  CLI::App& bench = *app.add_subcommand("bench", "Measure this machine, and calibrate predictions");
  bench.add_option("cases", *cases, "By default, all")->check(CLI::IsMember(bench_case_names()));
  add_bench_options(bench, *given);
  bench.require_subcommand(0, 1);
  const std::array parts{declare_calibrate(bench, given), declare_scaling(bench, given),
                         declare_scenes(bench, given)};
  return {&bench, [=] {
            refuse_ranks(given->options.transport);
            const auto* part =
                std::ranges::find_if(parts, [](const Command& c) { return c.options->parsed(); });
            if (part == parts.end()) return bench_command(*given, *cases);
            if (!cases->empty()) {
              throw InputError(cases->front(),
                               "a case cannot be run with " + part->options->get_name());
            }
            return part->act();
          }};
}

}  // namespace yeescope::cli
