// What a caller lends to a run, or the run makes for itself. These throw `InputError`.
#pragma once

#include "backend/device.h"
#include "transport/group.h"
#include "yeescope/run.h"

namespace yeescope {

/// One for each of this process's devices, which are the plan's from that of its rank on.
std::vector<DeviceResources> resources_of_rank(const PlanConfig& config, const Group& group,
                                               const std::vector<DeviceResources>& given);

Allocation workspace_for(Device& device, const std::string& name, Index bytes,
                         const DeviceResources& lent);
std::unique_ptr<Stream> stream_for(Device& device, const DeviceResources& lent);

}  // namespace yeescope
