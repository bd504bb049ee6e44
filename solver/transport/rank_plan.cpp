#include "transport/rank_plan.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "plan/devices.h"
#include "plan/plan_data.h"
#include "scene/scene_files.h"
#include "yeescope/error.h"
#include "yeescope/version.h"

namespace yeescope {
namespace {

/// Where the ranks are.
struct Seating {
  std::vector<int> nodes;  // of each rank
  int seat = 0;            // of this rank, among those of its node
  int seats = 0;
};

Seating find_seats(Group& group) {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  const std::vector<std::string> hosts = group.share(host.data());
  std::vector<std::string> distinct;
  Seating seating;
  for (int rank = 0; rank < group.size(); ++rank) {
    const auto node = std::ranges::find(distinct, hosts[rank]) - distinct.begin();
    if (node == std::ssize(distinct)) distinct.push_back(hosts[rank]);
    seating.nodes.push_back(static_cast<int>(node));
    if (hosts[rank] != host.data()) continue;
    if (rank == group.rank()) seating.seat = seating.seats;
    ++seating.seats;
  }
  return seating;
}

std::string choose_device(const Job& job, const PlanOptions& options, const Seating& seating) {
  const std::vector<std::string>& named = options.devices;
  if (std::ssize(named) > seating.seats) {
    throw InputError("--devices",
                     fmt::format("a rank takes one device, but this names {} for the {} on a node",
                                 named.size(), seating.seats));
  }
  if (!named.empty()) return named[seating.seat * named.size() / seating.seats];
  if (const auto gpu = job.gpu()) return DeviceInfo{.kind = DeviceKind::cuda, .index = *gpu}.name();
  // Naming no real GPU lists them all, and opens a context on none.
  const std::vector<DeviceInfo> gpus = Machine::detect({"none"}).gpus;
  if (gpus.empty()) return "cpu";
  return gpus[seating.seat * std::min<std::size_t>(gpus.size(), seating.seats) / seating.seats]
      .name();
}

// This rank's node, with this rank as its only one.
Machine describe_seat(const std::string& name, const Seating& seating) {
  Machine machine = Machine::detect({name});
  // Ranks that the launcher has not bound to cores would otherwise each take them all.
  const int cores = static_cast<int>(std::thread::hardware_concurrency()) / seating.seats;
  machine.cpu.processors = std::clamp(cores, 1, machine.cpu.processors);
  const auto gpu = std::ranges::find(machine.gpus, name, &DeviceInfo::name);
  if (gpu == machine.gpus.end() && name != machine.cpu.name()) {
    const std::string why = machine.why_no_gpus.empty() ? "" : " (" + machine.why_no_gpus + ")";
    throw InputError("--devices", fmt::format("there is no device \"{}\"{}", name, why));
  }
  machine.ranks = {{.device = gpu == machine.gpus.end() ? machine.cpu : *gpu,
                    .host_bytes = machine.cpu.free_bytes}};
  return machine;
}

Machine gather_machine(Job& job, const PlanOptions& options) {
  Group& group = job.group();
  const Seating seating = find_seats(group);
  std::string own;
  group.agree([&] { own = describe_seat(choose_device(job, options, seating), seating).json(); });
  const std::vector<std::string> all = group.share(own);
  Machine machine = Machine::parse(all.front());
  for (int rank = 1; rank < group.size(); ++rank) {
    machine.ranks.push_back(Machine::parse(all[rank]).ranks.front());
    machine.ranks.back().node = seating.nodes[rank];
  }
  return machine;
}

// What the ranks must agree on for their messages to match.
std::string outline(const Plan& plan) {
  const PlanConfig& config = plan.config();
  std::string text =
      fmt::format("{} {} {} {} {} {} {} {}", fmt::join(config.grid, " "), config.time_step,
                  config.most_steps, int(config.transport), int(config.schedule),
                  config.steps_per_sweep, config.ring, !config.wall && model_of(plan).frames);
  for (const ShardConfig& shard : config.shards) text += fmt::format(" {}", shard.cells[1]);
  return text;
}

// NCCL may hang on ranks that share a GPU, unless NCCL_HOSTID has it take them for other nodes'.
void require_own_gpus(Group& group, const PlanConfig& config) {
  const char* host = std::getenv("NCCL_HOSTID");
  const std::vector<std::string> hosts = group.share(host != nullptr ? host : "");
  group.agree([&] {
    const std::size_t own = group.rank();
    for (std::size_t other = own + 1; other < hosts.size(); ++other) {
      if (!same_hardware(config, own, other) || hosts[other] != hosts[own]) continue;
      throw InputError("--transport",
                       fmt::format("ranks {} and {} share a GPU, which nccl does not allow; start "
                                   "one rank for each GPU, or use mpi",
                                   own, other));
    }
  });
}

}  // namespace

void require_same(Group& group, const std::string& text, const std::string& place,
                  const char* what) {
  const std::vector<std::string> all = group.share(text);
  const auto other = std::ranges::find_if(all, [&](const auto& each) { return each != all[0]; });
  group.agree([&] {
    if (other == all.end()) return;
    throw InputError(place, fmt::format("ranks 0 and {} have {}", other - all.begin(), what));
  });
}

Plan plan_on_ranks(Job& job, const Scene& scene, const PlanOptions& options) {
  Group& group = job.group();
  require_same(group, kVersion, "ranks", "different versions of Yeescope");
  std::string digest;
  group.agree([&] { digest = digest_of(scene.spec()); });
  require_same(group, digest, "ranks", "different scenes, parameters or input files");
  const Machine machine = gather_machine(job, options);
  std::unique_ptr<Plan> plan;
  group.agree([&] { plan = std::make_unique<Plan>(scene, options, machine); });
  require_same(group, outline(*plan), "ranks", "different options, and so different plans");
  if (plan->config().transport == TransportKind::nccl && !job.gpu()) {
    require_own_gpus(group, plan->config());
  }
  return *plan;
}

}  // namespace yeescope
