#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/shard.h"
#include "yeescope/run.h"

namespace yeescope {

using OpenDevice = std::function<std::unique_ptr<Device>(const DeviceInfo&)>;

/// A plan made real: its devices, their memory, its shards and the transport between them. The
/// members go in the reverse of this order, so that no stream outlives the memory that it uses.
struct Ensemble {
  Ensemble(const PlanData& plan, const std::vector<DeviceResources>& resources,
           const OpenDevice& open);

  [[nodiscard]] Shard& owner_of(int plane) const;
  void synchronize() const;

  std::vector<std::unique_ptr<Device>> devices;
  std::vector<Allocation> workspaces;
  std::vector<std::unique_ptr<Shard>> shards;
  std::unique_ptr<Transport> transport;
};

}  // namespace yeescope
