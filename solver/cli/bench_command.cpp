#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "bench/cases.h"
#include "bench/link_timing.h"
#include "bench/scratch_folder.h"
#include "bench/timing.h"
#include "cli/bench_options.h"
#include "cli/launch.h"
#include "cli/report.h"
#include "plan/plan_data.h"
#include "plan/team_choice.h"
#include "plan/work_count.h"

namespace yeescope::cli {
namespace {

PlanOptions options_for(const bench::Case& bench, PlanOptions options) {
  const PlanOptions& own = bench.options;
  if (own.shards > 0) options.shards = std::max<int>(own.shards, std::ssize(options.devices));
  if (own.schedule == Schedule::split) {
    options.schedule = own.schedule;
    options.steps_per_sweep = 0;
  }
  options.ring = (options.ring || own.ring) && options.schedule != Schedule::split;
  options.frames = own.frames;
  return options;
}

Json time_case(const bench::Case& bench, const BenchArguments& arguments, const Machine& machine,
               bool on_gpu) {
  const bench::ScratchFolder scratch;
  const bench::CaseSize size{arguments.cube_size(on_gpu), arguments.timed_steps(on_gpu),
                             scratch.path()};
  const Plan plan(Scene(bench.scene(size).spec), options_for(bench, arguments.options), machine);

  const Summary median = bench::median_run(plan, arguments.repeats);
  const PlanConfig& config = plan.config();
  const auto cells = static_cast<double>(config.cells);
  const std::int64_t largest = std::ranges::max(config.shards, {}, &ShardConfig::bytes).bytes;
  return {{"case", bench.name},
          {"size", size.cells},
          {"grid", config.grid},
          {"steps", median.steps},
          {"devices", plan.selection().front().chosen},
          {"model", config.devices.front().model},
          {"shards", config.shards.size()},
          {"schedule", kScheduleNames[static_cast<std::size_t>(config.schedule)]},
          {"steps_per_sweep", config.steps_per_sweep},
          {"cells_per_second", median.cells_per_second()},
          {"step_seconds", bench::step_seconds(median)},
          {"predicted_cells_per_second", cells / config.step_time.total()},
          {"setup_seconds", median.setup_seconds},
          {"shard_bytes_per_cell", static_cast<double>(largest) / cells},
          {"moved_bytes_per_cell", streamed_bytes(plan.data().work) / cells}};
}

constexpr std::string_view kRowFormat =
    "{:<21} {:>13} {:>6} {:<8} {:>14} {:>5} {:>9} {:>6} {:>6} {:>8}  {}\n";

void print_heading(const Json& row, double copy_bandwidth) {
  fmt::print("{} ({}), which copies at {:.0f} GB/s\n", row["model"].get<std::string>(),
             row["devices"].get<std::string>(), copy_bandwidth / 1e9);
  fmt::print(kRowFormat, "case", "cells", "shards", "schedule", "rate", "P", "a step", "B held",
             "moved", "of copy", "set-up");
}

void print_row(const Json& row) {
  const auto fixed = [&](const char* key, int digits) {
    return row.contains(key) ? fmt::format("{:.{}f}", row[key].get<double>(), digits) : "";
  };
  const std::string steps =
      row["schedule"] == "fused" ? fmt::format(" x{}", row["steps_per_sweep"].get<int>()) : "";
  fmt::print(kRowFormat, row["case"].get<std::string>(),
             fmt::to_string(fmt::join(row["grid"].get<std::vector<int>>(), "x")),
             row["shards"].get<int>(), row["schedule"].get<std::string>() + steps,
             show_rate(row["cells_per_second"]), fixed("times_two_pass", 2),
             show_step(row["step_seconds"]), fixed("shard_bytes_per_cell", 1),
             fixed("moved_bytes_per_cell", 1), fixed("share_of_copy_bandwidth", 2),
             show_duration(row["setup_seconds"]));
}

std::vector<std::string> bench_case_names() {
  std::vector<std::string> names;
  for (const bench::Case& bench : bench::cases()) names.emplace_back(bench.name);
  return names;
}

// Each rank would time the same devices against the others, and store that as their calibration.
void refuse_ranks(TransportKind transport) {
  if (Ranks::launched() > 1 || needs_ranks(transport)) {
    throw InputError("bench",
                     "it drives all its devices from one process, so start it without a launcher "
                     "or --transport; to time ranks, use mpirun -n 2 yeescope run --profile ...");
  }
}

ExitStatus bench_command(const BenchArguments& arguments, const std::vector<std::string>& cases) {
  const Machine machine = Machine::detect(arguments.options.devices);
  const DeviceInfo device = devices_to_measure(machine, arguments.options).front();
  const double copy_bandwidth = bench::copy_bandwidth(device);
  Json rows = Json::array();
  for (const bench::Case& bench : bench::cases()) {
    if (!cases.empty() && std::ranges::count(cases, bench.name) == 0) continue;
    rows.push_back(time_case(bench, arguments, machine, device.kind != DeviceKind::cpu));
    Json& row = rows.back();
    const double rate = row["cells_per_second"];
    row["share_of_copy_bandwidth"] =
        rate * row["moved_bytes_per_cell"].get<double>() / copy_bandwidth;
    if (rows[0]["case"] == bench::cases().front().name) {
      row["times_two_pass"] = rate / rows[0]["cells_per_second"].get<double>();
    }
    if (arguments.json) continue;
    if (rows.size() == 1) print_heading(row, copy_bandwidth);
    print_row(row);
  }
  Json output{{"version", kVersion}, {"copy_bandwidth", copy_bandwidth}, {"cases", rows}};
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
                         declare_scenes(bench, given), declare_adjoint(bench, given),
                         declare_room(bench, given)};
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
