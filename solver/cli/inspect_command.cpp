#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/inspect.h"
#include "cli/report.h"

namespace yeescope::cli {
namespace {

struct InspectArguments {
  std::string file;
  bool json = false;
  NetlistQuestion netlist{};
};

void print_facts(const Json& facts, int depth) {
  const auto text_of = [](const Json& value) {
    if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  for (const auto& [key, value] : facts.items()) {
    const std::string quoted = text_of(key);  // a name from the file may hold anything
    const std::string label =
        std::string(2 * std::size_t(depth), ' ') + quoted.substr(1, quoted.size() - 2);
    if (value.is_object()) {
      fmt::print("{}\n", label);
      print_facts(value, depth + 1);
    } else {
      fmt::print("{:<20} {}\n", label, text_of(value));
    }
  }
}

ExitStatus inspect_command(const InspectArguments& arguments) {
  Inspection found = inspect_file(arguments.file, arguments.netlist);
  print_warnings(found.warnings);
  if (arguments.json) {
    found.facts["warnings"] = found.warnings;
    fmt::print("{}", to_text(found.facts));
  } else {
    print_facts(found.facts, 0);
  }
  return kSuccess;
}

}  // namespace

Command declare_inspect(CLI::App& app) {
  const auto given = std::make_shared<InspectArguments>();
  CLI::App& inspect =
      *app.add_subcommand("inspect", "Say what is read from a file that scenes can import");
  inspect.add_option("file", given->file, "The file, whose extension tells its format")->required();
  inspect.add_flag("--json", given->json, "Print JSON");
  inspect.add_option("--subcircuit", given->netlist.subcircuit,
                     "Check only this one of a netlist's subcircuits");
  inspect
      .add_option("--frequency", given->netlist.frequency,
                  "Give the S-matrices of a netlist's subcircuits at this many Hz")
      ->check(CLI::Range(1e-3, 1e18));
  return {&inspect, [given] { return inspect_command(*given); }};
}

}  // namespace yeescope::cli
