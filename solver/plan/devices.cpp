#include "plan/devices.h"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/view.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr int kMaxThreads = 1024;

bool alike(const DeviceInfo& a, const DeviceInfo& b) {
  return a.kind == b.kind && a.model == b.model;
}

bool linked(const DeviceInfo& a, const DeviceInfo& b) {
  return a.index == b.index ||
         (std::ranges::count(a.peers, b.index) > 0 && std::ranges::count(b.peers, a.index) > 0);
}

DeviceInfo find_device(const Machine& machine, const DeviceInfo& cpu, const std::string& name) {
  if (name == cpu.name()) return cpu;
  std::vector<std::string> present{cpu.name()};
  for (const DeviceInfo& gpu : machine.gpus) {
    if (gpu.name() == name) return gpu;
    present.push_back(gpu.name());
  }
  const bool explain = name.starts_with("cuda") && !machine.why_no_gpus.empty();
  throw InputError("--devices", fmt::format("there is no device \"{}\"{}; this machine has {}",
                                            name, explain ? " (" + machine.why_no_gpus + ")" : "",
                                            fmt::join(present, ", ")));
}

std::vector<DeviceInfo> named_devices(const Machine& machine, const DeviceInfo& cpu,
                                      const std::vector<std::string>& names) {
  std::vector<DeviceInfo> devices;
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) {
      throw InputError("--devices",
                       name + " is repeated; --shards puts several shards on a device");
    }
    devices.push_back(find_device(machine, cpu, name));
    if (!alike(devices.front(), devices.back())) {
      throw InputError("--devices",
                       fmt::format("{} ({}) is unlike {} ({})", name, devices.back().model,
                                   names.front(), devices.front().model));
    }
  }
  return devices;
}

// The GPU with the most free memory, and those like it that are all linked to each other.
std::vector<DeviceInfo> gpu_team(std::vector<DeviceInfo> gpus) {
  // Whole gigabytes, so that idle GPUs of one model keep their order.
  std::ranges::stable_sort(gpus, std::greater{},
                           [](const DeviceInfo& gpu) { return gpu.free_bytes >> 30; });
  std::vector<DeviceInfo> team;
  for (const DeviceInfo& gpu : gpus) {
    const auto joins = [&](const DeviceInfo& member) {
      return alike(member, gpu) && linked(member, gpu);
    };
    if (std::ranges::all_of(team, joins)) team.push_back(gpu);
  }
  return team;
}

DeviceChoice ranks_devices(const std::vector<RankInfo>& ranks, int threads) {
  DeviceChoice team{.devices = {}, .reason = "one for each rank"};
  for (const RankInfo& rank : ranks) {
    const DeviceInfo& first = ranks.front().device;
    // CPUs of any model run the same arithmetic, and clusters often mix them.
    const bool both_cpus = first.kind == DeviceKind::cpu && rank.device.kind == first.kind;
    if (!both_cpus && !alike(first, rank.device)) {
      throw InputError("--devices", fmt::format("rank {}'s {} ({}) is unlike rank 0's {} ({})",
                                                team.devices.size(), rank.device.name(),
                                                rank.device.model, first.name(), first.model));
    }
    team.devices.push_back(rank.device);
    team.nodes.push_back(rank.node);
    if (both_cpus && threads > 0) team.devices.back().processors = threads;
  }
  return team;
}

}  // namespace

std::vector<DeviceChoice> device_choices(const Machine& machine, const PlanOptions& options,
                                         int x_cells) {
  if (options.threads < 0 || options.threads > kMaxThreads) {
    throw InputError("--threads", fmt::format("there can be 1 to {} threads", kMaxThreads));
  }
  if (!machine.ranks.empty()) return {ranks_devices(machine.ranks, options.threads)};
  DeviceInfo cpu = machine.cpu;
  if (options.threads > 0) cpu.processors = options.threads;
  if (!options.devices.empty()) return {{named_devices(machine, cpu, options.devices), "as asked"}};
  if (machine.gpus.empty()) return {{{cpu}, "no GPU was found: " + machine.why_no_gpus}};

  const std::vector<DeviceInfo> team = gpu_team(machine.gpus);
  const Index shards = options.slabs.empty() ? options.shards : std::ssize(options.slabs);
  const Index most = std::min(std::ssize(team), shards > 0 ? shards : x_cells);
  std::vector<DeviceChoice> choices;
  for (Index count = 1; count <= most; ++count) {
    choices.push_back({{team.begin(), team.begin() + count}, "every GPU that can take part"});
  }
  choices.push_back({{cpu}, "the run does not fit in the GPUs' memory"});
  return choices;
}

TransportKind choose_transport(const Machine& machine, TransportKind asked, DeviceKind kind) {
  const char* place = "--transport";
  const bool on_gpus = kind == DeviceKind::cuda;
  if (machine.ranks.empty()) {
    if (asked == TransportKind::automatic || asked == TransportKind::peer) {
      return TransportKind::peer;
    }
    throw InputError(place, fmt::format("{} joins one process for each device, so start under "
                                        "mpirun: mpirun -n 2 yeescope run ...",
                                        kTransportNames[static_cast<std::size_t>(asked)]));
  }
  if (asked == TransportKind::automatic) return on_gpus ? TransportKind::nccl : TransportKind::mpi;
  if (asked == TransportKind::nccl && !on_gpus) {
    throw InputError(place, "nccl joins GPUs, and these ranks are on the CPU; use mpi");
  }
  if (asked == TransportKind::peer && machine.ranks.size() > 1) {
    throw InputError(place, fmt::format("peer works within one process, and there are {} ranks",
                                        machine.ranks.size()));
  }
  return asked;
}

bool same_hardware(const PlanConfig& config, std::size_t a, std::size_t b) {
  const DeviceInfo& one = config.devices[a];
  const DeviceInfo& other = config.devices[b];
  // A launcher may show each rank its own GPU as cuda:0.
  if (!one.uuid.empty() && !other.uuid.empty()) return one.uuid == other.uuid;
  return config.nodes[a] == config.nodes[b] && one.index == other.index;
}

void check_peer_link(const DeviceInfo& a, const DeviceInfo& b) {
  if (linked(a, b)) return;
  throw InputError(
      "--devices",
      fmt::format("{} and {} hold neighbouring slabs, but have no peer link", a.name(), b.name()));
}

}  // namespace yeescope
