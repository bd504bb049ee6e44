// The options with which `check` plans for other devices than this process would take.
#pragma once

#include "cli/commands.h"
#include "yeescope/topology.h"

namespace yeescope::cli {

struct TopologyArguments {
  std::optional<std::string> file;
  /// Each sets one member, over what the file says.
  std::vector<std::function<void(Topology&)>> settings;

  [[nodiscard]] bool given() const { return file || !settings.empty(); }
};

void add_topology_options(CLI::App& command, TopologyArguments& arguments);

/// The described machine, or else this one's devices as ranks if the transport needs ranks.
/// Otherwise nothing. It may name the machine's devices in `options`.
std::optional<Machine> machine_to_check(const TopologyArguments& arguments, PlanOptions& options);

}  // namespace yeescope::cli
