#include "engine/ensemble.h"

#include <fmt/format.h>

#include "yeescope/error.h"

namespace yeescope {
namespace {

Allocation workspace_for(Device& device, const std::string& name, Index bytes,
                         const DeviceResources& lent) {
  if (lent.workspace == nullptr) return device.allocate(bytes);
  const std::string place = "the workspace for " + name;
  if (lent.workspace_size < bytes) {
    throw InputError(
        place, fmt::format("has {} bytes, and the plan needs {}", lent.workspace_size, bytes));
  }
  if (reinterpret_cast<std::uintptr_t>(lent.workspace) % kWorkspaceAlignment != 0) {
    throw InputError(place, fmt::format("is not aligned to {} bytes", kWorkspaceAlignment));
  }
  if (!device.holds(lent.workspace)) throw InputError(place, "is not in that device's memory");
  return {static_cast<std::byte*>(lent.workspace), [](std::byte* /*lent*/) {}};
}

}  // namespace

Ensemble::Ensemble(const PlanData& plan, const std::vector<DeviceResources>& resources,
                   const OpenDevice& open) {
  const PlanConfig& config = plan.config;
  if (!resources.empty() && resources.size() != config.devices.size()) {
    throw InputError("resources", fmt::format("there are {} for {} devices", resources.size(),
                                              config.devices.size()));
  }
  const auto lent = [&](std::size_t n) {
    return resources.empty() ? DeviceResources{} : resources[n];
  };
  for (std::size_t n = 0; n < config.devices.size(); ++n) {
    devices.push_back(open(config.devices[n]));
    workspaces.push_back(
        workspace_for(*devices[n], config.devices[n].name(), plan.workspaces[n], lent(n)));
  }
  std::vector<const Endpoint*> endpoints;
  for (std::size_t n = 0; n < plan.shards.size(); ++n) {
    const std::size_t home = config.shards[n].device;
    Device& device = *devices[home];
    for (const auto& neighbour : plan.shards[n].slab.neighbours) {
      const std::size_t peer = config.shards[neighbour.value_or(n)].device;
      if (peer != home) device.enable_peer(config.devices[peer]);
    }
    auto stream = lent(home).stream != nullptr ? device.adopt_stream(lent(home).stream)
                                               : device.make_stream(Priority::normal);
    shards.push_back(make_shard(plan, n, device, std::move(stream), workspaces[home].get()));
    endpoints.push_back(shards.back().get());
  }
  transport = make_peer_transport(endpoints, plan.model->field_sets);
  for (const Phase& phase : plan.phases) {
    transport->start(phase.halo);
    transport->finish();
  }
  synchronize();
}

void Ensemble::synchronize() const {
  for (const auto& shard : shards) shard->stream().synchronize();
}

Shard& Ensemble::owner_of(int plane) const {
  return **std::ranges::find_if(
      shards, [&](const auto& shard) { return shard->slab().planes.contains(plane); });
}

}  // namespace yeescope
