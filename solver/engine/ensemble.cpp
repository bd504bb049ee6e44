#include "engine/ensemble.h"

#include "engine/resources.h"
#include "engine/trace.h"
#include "yeescope/error.h"

namespace yeescope {

Ensemble::Ensemble(const PlanData& planned, Job& job, const std::vector<DeviceResources>& resources,
                   const OpenDevice& open)
    : plan(planned), group(job.group()), readings_group(&group) {
  const TraceRange range("set-up");
  group.agree([&] { open_shards(resources, open); });
  if (plan.config.transport == TransportKind::nccl) {
    readings_group = &job.connect_gpus(plan.config.devices[group.rank()].index);
  }
  LocalShards local{.first = first_shard};
  for (const auto& shard : shards) local.list.push_back(shard.get());
  transport = make_transport(plan, local, job);
}

void Ensemble::open_shards(const std::vector<DeviceResources>& resources, const OpenDevice& open) {
  const PlanConfig& config = plan.config;
  for (const PlacedModes& placed : plan.model->modes) {
    if (!placed.guide) throw InputError(placed.path, "the plan is a preview, without its modes");
  }
  const std::vector<DeviceResources> lent = resources_of_rank(config, group, resources);
  const std::size_t first_device = group.rank();
  for (std::size_t n = 0; n < lent.size(); ++n) {
    const DeviceInfo& info = config.devices[first_device + n];
    gauges.emplace_back(info);
    devices.push_back(open(info));
    workspaces.push_back(
        workspace_for(*devices[n], info.name(), plan.workspaces[first_device + n], lent[n]));
  }
  while (rank_of(first_shard) != group.rank()) ++first_shard;
  for (std::size_t n = first_shard; n < plan.shards.size() && rank_of(n) == group.rank(); ++n) {
    const std::size_t home = config.shards[n].device - first_device;
    Device& device = *devices[home];
    for (const auto& neighbour : plan.shards[n].slab.neighbours) {
      const std::size_t peer = config.shards[neighbour.value_or(n)].device;
      if (!config.ranked && peer != home) device.enable_peer(config.devices[peer]);
    }
    shards.push_back(
        make_shard(plan, n, device, stream_for(device, lent[home]), workspaces[home].get()));
  }
}

void Ensemble::route_to_root(std::size_t shard, std::span<std::byte> bytes,
                             std::vector<Message>& messages) const {
  const int holder = rank_of(shard);
  if (holder == 0 || bytes.empty()) return;
  if (group.is_root()) messages.push_back({holder, Direction::in, bytes});
  if (group.rank() == holder) messages.push_back({0, Direction::out, bytes});
}

void Ensemble::finish_exchange(const Halo& halo) const {
  transport->finish();
  for (const auto& shard : shards) shard->end(halo);
}

void Ensemble::fill_halos() const {
  for (const Phase& phase : plan.phases) {
    transport->start(phase.halo);
    finish_exchange(phase.halo);
  }
  synchronize();
}

std::vector<MemoryUse> Ensemble::memory_in_use() const {
  std::vector<MemoryUse> own(gauges.size());
  std::ranges::transform(gauges, own.begin(), &MemoryGauge::read);
  return group.concatenate(own);
}

void Ensemble::synchronize() const {
  for (const auto& shard : shards) shard->stream().synchronize();
}

}  // namespace yeescope
