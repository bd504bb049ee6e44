#pragma once

#include "backend/device.h"

namespace yeescope::cuda {

/// Adds the usable GPUs to `machine`, or says there why it has none.
void find_gpus(Machine& machine, const std::vector<std::string>& only);
std::unique_ptr<Device> open(const DeviceInfo& info);

}  // namespace yeescope::cuda
