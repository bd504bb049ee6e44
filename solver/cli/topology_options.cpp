#include "cli/topology_options.h"

#include <fmt/format.h>

#include "cli/launch.h"
#include "plan/devices.h"

namespace yeescope::cli {
namespace {

template <class Value, class Stored>
void add_setting(CLI::App& group, TopologyArguments& arguments, const char* name,
                 Stored Topology::* member, const std::string& help) {
  const auto note = [&arguments, member](const Value& value) {
    arguments.settings.emplace_back([=](Topology& topology) { topology.*member = value; });
  };
  group.add_option_function<Value>(name, note, help)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->group("A machine to plan for");
}

// The file was checked as it was read, so a fault lies in the option of that member's name.
Machine machine_of(const Topology& topology, const Machine& local) {
  try {
    return topology.machine(local);
  } catch (const InputError& error) {
    std::string message = error.what();
    std::replace(message.begin(), message.begin() + std::ssize(error.place()), '_', '-');
    throw InputError("", "--" + message);
  }
}

Machine described_machine(const TopologyArguments& arguments, PlanOptions& options) {
  Topology topology = arguments.file ? Topology::load(*arguments.file) : Topology{};
  for (const auto& setting : arguments.settings) setting(topology);
  if (!options.devices.empty()) {
    throw InputError("--devices", "a described machine has its own; name their model with --model");
  }
  Machine machine =
      machine_of(topology, topology.model.empty() ? Machine::detect() : Machine::detect_cpu());
  const bool one_process =
      options.transport == TransportKind::peer ||
      (options.transport == TransportKind::automatic && machine.ranks.size() == 1);
  if (one_process && topology.nodes == 1 && !machine.gpus.empty()) {
    machine.ranks.clear();
    for (const DeviceInfo& gpu : machine.gpus) options.devices.push_back(gpu.name());
  }
  return machine;
}

// One rank for each GPU, or on the CPU for each shard.
Machine local_ranks(const PlanOptions& options) {
  Machine machine = Machine::detect(options.devices);
  const std::vector<DeviceInfo> devices =
      options.devices.empty() ? machine.gpus : device_choices(machine, options, 1)[0].devices;
  const int shards =
      options.slabs.empty() ? options.shards : static_cast<int>(options.slabs.size());
  if (!devices.empty() && devices[0].kind == DeviceKind::cuda) {
    for (const DeviceInfo& gpu : devices) machine.ranks.push_back({gpu});
    if (options.devices.empty() && shards > 0 && shards < std::ssize(devices)) {
      machine.ranks.resize(shards);
    }
    return machine;
  }
  if (options.transport == TransportKind::nccl) {
    throw InputError("--transport",
                     "nccl joins GPUs, and there are none to plan for; describe some, as with "
                     "--model h100 --ranks-per-node 2");
  }
  constexpr int kMostRanks = 1024;
  return Topology{.ranks_per_node = std::clamp(shards, 1, kMostRanks), .model = "cpu"}.machine(
      machine);
}

}  // namespace

void add_topology_options(CLI::App& command, TopologyArguments& arguments) {
  command.add_option("--topology", arguments.file, "A JSON file of the options below")
      ->group("A machine to plan for");
  add_setting<int>(command, arguments, "--nodes", &Topology::nodes, "Like nodes");
  add_setting<int>(command, arguments, "--ranks-per-node", &Topology::ranks_per_node,
                   "Each with a device of its own");
  add_setting<std::string>(
      command, arguments, "--model", &Topology::model,
      fmt::format("{} or cpu; by default, this machine's", fmt::join(nominal_gpu_names(), ", ")));
  const auto add_amount = [&](const char* name, auto member, const char* help) {
    add_setting<double>(command, arguments, name, member, help);
  };
  add_amount("--memory", &Topology::memory, "GB of each GPU, or of each node of CPUs");
  add_amount("--intra-bandwidth", &Topology::intra_bandwidth, "GB/s each way within a node");
  add_amount("--intra-latency", &Topology::intra_latency, "Microseconds within a node");
  add_amount("--inter-bandwidth", &Topology::inter_bandwidth,
             "GB/s each way of one rank's network link");
  add_amount("--inter-latency", &Topology::inter_latency, "Microseconds between nodes");
}

std::optional<Machine> machine_to_check(const TopologyArguments& arguments, PlanOptions& options) {
  if (arguments.given()) return described_machine(arguments, options);
  return needs_ranks(options.transport) ? std::optional(local_ranks(options)) : std::nullopt;
}

}  // namespace yeescope::cli
