#include "helmholtz/room_plan.h"

#include <fmt/format.h>

#include "helmholtz/near_list.h"
#include "plan/devices.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope::helmholtz {
namespace {

bool is_single(const Enclosure& room) {
  return room.scene.spec().run.precision == Precision::float32;
}

void check_options(const PlanOptions& options) {
  const auto refuse = [](const char* option) { throw InputError(option, "it is only for fdtd"); };
  if (!options.slabs.empty()) refuse("--slabs");
  if (options.schedule != Schedule::automatic) refuse("--schedule");
  if (options.steps_per_sweep != 0) refuse("--steps-per-sweep");
  if (options.ring) refuse("--ring");
}

// Nominal, from an H100 and from one thread with AVX2.
void add_guesses(const Enclosure& room, Index near_pairs, PlanConfig& config) {
  const SceneSpec& scene = room.scene.spec();
  const auto nodes = static_cast<double>(config.cells);
  double rate = 0;
  double pair_rate = 0;
  for (const DeviceInfo& device : config.devices) {
    rate += device.processors * 1e8 * (device.kind == DeviceKind::cpu ? 1 : 10);
    pair_rate += device.processors * 5e3 * (device.kind == DeviceKind::cpu ? 1 : 5);
  }
  if (!is_single(room)) rate /= 2;
  config.step_time = {
      .compute = nodes * nodes / rate,
      .on_one_device = nodes * nodes / rate * static_cast<double>(config.devices.size()),
      .basis = "a guess, from nominal rates"};
  const int solves = room.spec.self_test ? 2 : 1;
  double iterations = 0;
  for (const double frequency : scene.frequencies) {
    const double size = room.wavenumber(frequency) * length(room.wall.radii());
    iterations += solves * (1 + size / 2) * std::log10(1 / room.spec.tolerance);
  }
  const Index frequencies = std::ssize(scene.frequencies);
  config.most_steps = solves * frequencies * room.spec.most_iterations;
  config.expected_steps = std::min(config.most_steps, static_cast<Index>(iterations));
  config.expected_seconds = static_cast<double>(config.expected_steps) * config.step_time.total() +
                            static_cast<double>(2 * frequencies * near_pairs) / pair_rate;
  const Index stored = 16 * frequencies * (config.cells + room.monitor_points());
  config.disk_bytes = stored + 64 * config.cells + 50'000;
  config.host_bytes =
      stored + 16 * config.cells * (std::min<Index>(kRestart, room.spec.most_iterations) + 32);
}

class RoomPlanner {
 public:
  RoomPlanner(const Enclosure& room, const PlanOptions& options, const Machine& machine)
      : room_(room), options_(options), machine_(machine), near_(room.wall, room.wall.nodes()) {}

  // The fewest devices that hold it, but all the GPUs for a wall that keeps each of them busy.
  PlanData plan(std::vector<WallShard>& shards) const {
    constexpr Index kNodesForAGpu = 10'000;
    const std::vector<DeviceChoice> teams =
        device_choices(machine_, options_, room_.wall.patch_count());
    std::string shortage;
    for (std::size_t n = 0; n < teams.size(); ++n) {
      const bool more_would_help =
          n + 2 < teams.size() &&
          std::ssize(room_.wall.nodes()) >= kNodesForAGpu * std::ssize(teams[n + 1].devices);
      if (more_would_help) continue;
      PlanData plan = plan_on(teams[n], shards);
      shortage = shortage_of(plan.config);
      if (shortage.empty()) return plan;
    }
    throw InputError("room", "not enough memory: " + shortage);
  }

 private:
  [[nodiscard]] WallShard shard_of(IndexRange patches) const {
    constexpr Index kPointsAtOnce = 16384;
    const int each = room_.wall.shape().patch_nodes();
    const IndexRange nodes{patches.begin * each, patches.end * each};
    const Index points = std::min(kPointsAtOnce, room_.monitor_points() + 64);
    return {nodes, std::max<Index>(nodes.size(), points),
            std::max<Index>({near_.first_pairs[nodes.end] - near_.first_pairs[nodes.begin], points,
                             room_.wall.patch_count()})};
  }

  PlanData plan_on(const DeviceChoice& team, std::vector<WallShard>& shards) const {
    const Index devices = std::ssize(team.devices);
    const Index count = options_.shards != 0 ? options_.shards : devices;
    const Index patches = room_.wall.patch_count();
    if (count < devices || count > patches) {
      throw InputError("--shards", fmt::format("there must be from {}, one for each device, to {}, "
                                               "one for each patch",
                                               devices, patches));
    }
    PlanData plan{
        .model = nullptr,
        .workspaces = std::vector<Index>(devices),
        .host_threads = options_.threads > 0 ? options_.threads : machine_.cpu.processors};
    PlanConfig& config = plan.config;
    config.cells = std::ssize(room_.wall.nodes());
    config.devices = team.devices;
    config.nodes = team.nodes;
    config.ranked = !machine_.ranks.empty();
    config.transport = choose_transport(machine_, options_.transport, team.devices[0].kind);
    config.warnings = room_.warnings;
    config.wall = {patches, static_cast<int>(room_.spec.order), room_.nodes_per_wavelength(),
                   std::ssize(near_.pairs)};
    shards.clear();
    for (Index n = 0; n < count; ++n) {
      const IndexRange own{static_cast<int>(patches * n / count),
                           static_cast<int>(patches * (n + 1) / count)};
      Arena arena;
      const WallBuffers counted(room_, shards.emplace_back(shard_of(own)), arena);
      const auto device = static_cast<std::size_t>(n * devices / count);
      config.shards.push_back({device, {own.begin, own.end}, arena.used()});
      plan.workspaces[device] += arena.used();
    }
    config.device_bytes = plan.workspaces;
    add_guesses(room_, std::ssize(near_.pairs), config);
    std::vector<std::string> names(devices);
    std::ranges::transform(team.devices, names.begin(), &DeviceInfo::name);
    plan.selection = {{"devices", fmt::to_string(fmt::join(names, ",")), team.reason}};
    return plan;
  }

  [[nodiscard]] std::string shortage_of(const PlanConfig& config) const {
    const auto lack = [](const std::string& name, Index needed, Index free) {
      return needed <= free ? ""
                            : fmt::format("{} needs {}, and {} is free", name,
                                          show_bytes(static_cast<double>(needed)),
                                          show_bytes(static_cast<double>(free)));
    };
    for (std::size_t device = 0; device < config.devices.size(); ++device) {
      const DeviceInfo& info = config.devices[device];
      Index needed = 0;
      for (std::size_t n = 0; n < config.devices.size(); ++n) {
        if (!same_hardware(config, device, n)) continue;
        needed += config.device_bytes[n] + (info.kind == DeviceKind::cpu ? config.host_bytes : 0);
      }
      if (needed > info.free_bytes) return lack(info.name(), needed, info.free_bytes);
    }
    return config.ranked ? "" : lack("the host", config.host_bytes, machine_.cpu.free_bytes);
  }

  const Enclosure& room_;
  const PlanOptions& options_;
  const Machine& machine_;
  NearList near_;
};

}  // namespace

WallBuffers::WallBuffers(const Enclosure& room, const WallShard& shard, Arena& arena)
    : nodes(arena.take<Target>(std::ssize(room.wall.nodes()))),
      areas(arena.take<double>(nodes.size())),
      centres(arena.take<Point>(room.wall.patch_count())),
      densities(arena.take<Density<double>>(nodes.size())),
      packed(is_single(room) ? as_bytes(arena.take<FarNode<float>>(nodes.size()))
                             : as_bytes(arena.take<FarNode<double>>(nodes.size()))),
      targets(arena.take<Target>(shard.most_targets)),
      first_pairs(arena.take<int>(shard.most_targets + 1)),
      pairs(arena.take<NearPair>(shard.most_pairs)),
      weights(arena.take<Weights<double>>(shard.most_pairs * room.wall.shape().patch_nodes())),
      far_parts(arena.take<Sums<double>>(kFarParts * shard.most_targets)),
      near_sums(arena.take<Sums<double>>(shard.most_pairs)),
      totals(arena.take<Sums<double>>(shard.most_targets)) {}

PlanData plan_room(Enclosure room, const PlanOptions& options, const Machine& machine) {
  check_options(options);
  auto planned = std::make_shared<RoomPlan>(std::move(room));
  PlanData plan = RoomPlanner(planned->room, options, machine).plan(planned->shards);
  plan.room = std::move(planned);
  return plan;
}

}  // namespace yeescope::helmholtz
