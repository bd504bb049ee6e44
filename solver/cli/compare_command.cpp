#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/report.h"
#include "scene/json_text.h"

namespace yeescope::cli {
namespace {

struct CompareArguments {
  std::string first;
  std::string second;
  bool json = false;
};

struct Stage {
  const char* name;
  std::array<double, 2> seconds;
};

std::vector<Stage> stages_of(const Summary& a, const Summary& b) {
  return {{"setup", {a.setup_seconds, b.setup_seconds}},
          {"solve", {a.stepping_seconds, b.stepping_seconds}},
          {"output", {a.output_seconds, b.output_seconds}},
          {"total", {whole_seconds(a), whole_seconds(b)}}};
}

void print_differences_json(const Comparison& comparison, const std::vector<Stage>& stages) {
  Json all{{"differences", Json::array()}, {"left_out", comparison.left_out}};
  for (const Difference& each : comparison.differences) {
    all["differences"].push_back({{"item", each.item},
                                  {"quantity", each.quantity},
                                  {"unit", each.unit},
                                  {"values", each.values},
                                  {"compared", each.compared},
                                  {"largest", each.largest},
                                  {"relative", each.relative}});
  }
  for (const auto& [name, seconds] : stages) {
    all["seconds"][name] = {
        {"first", seconds[0]}, {"second", seconds[1]}, {"ratio", seconds[1] / seconds[0]}};
  }
  fmt::print("{}", to_text(all));
}

void print_differences(const Comparison& comparison, const std::vector<Stage>& stages) {
  std::size_t width = 8;
  for (const Difference& each : comparison.differences) {
    width = std::max(width, each.item.size() + each.quantity.size() + 1);
  }
  if (!comparison.differences.empty()) {
    fmt::print("{:{}}  {:>9}  {:18}  {}\n", "", width, "Relative", "Largest", "Values");
  }
  for (const Difference& each : comparison.differences) {
    fmt::print(
        "{:{}}  {:9.3g}  {:18}  {}{}\n", each.item + " " + each.quantity, width, each.relative,
        fmt::format("{:.3g} {}", each.largest, each.unit == "1" ? "" : each.unit), each.compared,
        each.compared < each.values ? fmt::format(" of {}", each.values) : "");
  }
  for (const std::string& reason : comparison.left_out) fmt::print("Left out: {}\n", reason);
  if (stages.empty()) return;
  fmt::print("\n{:8}  {:>10}  {:>10}  {}\n", "Time", "First", "Second", "Second / first");
  for (const auto& [name, seconds] : stages) {
    fmt::print("{:8}  {:>10}  {:>10}  {}\n", name, show_duration(seconds[0]),
               show_duration(seconds[1]),
               seconds[0] > 0 ? fmt::format("{:.3g}", seconds[1] / seconds[0]) : "");
  }
}

ExitStatus compare_command(const CompareArguments& arguments) {
  const Result first(arguments.first);
  const auto print = arguments.json ? print_differences_json : print_differences;
  if (std::filesystem::is_regular_file(arguments.second)) {
    print(compare_with_touchstone(first, arguments.second), {});
    return kSuccess;
  }
  const Result second(arguments.second);
  print(compare(first, second), stages_of(first.summary(), second.summary()));
  return kSuccess;
}

}  // namespace

Command declare_compare(CLI::App& app) {
  const auto given = std::make_shared<CompareArguments>();
  CLI::App& comparer = *app.add_subcommand(
      "compare", "Print how two results' tables and fields differ, and the ratio of their times");
  comparer.add_option("first", given->first, "A result folder")->required();
  comparer.add_option("second", given->second, "Another, or a Touchstone file")->required();
  comparer.add_flag("--json", given->json, "Print it as JSON");
  return {&comparer, [given] { return compare_command(*given); }};
}

}  // namespace yeescope::cli
