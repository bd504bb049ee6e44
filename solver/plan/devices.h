#pragma once

#include <string>
#include <vector>

#include "yeescope/plan.h"

namespace yeescope {

struct DeviceChoice {
  std::vector<DeviceInfo> devices;
  std::string reason;
  std::vector<int> nodes = std::vector<int>(devices.size());
};

/// The sets of devices that a run may use: more and more GPUs, and last the CPU. If the options
/// name devices, that is the only set, and it is checked: they must exist, differ and be alike.
std::vector<DeviceChoice> device_choices(const Machine& machine, const PlanOptions& options,
                                         int x_cells);

/// Resolves `auto`, and refuses a transport that cannot join these devices.
TransportKind choose_transport(const Machine& machine, TransportKind asked, DeviceKind kind);

/// Whether two of a plan's devices are one piece of hardware, which their ranks then share.
bool same_hardware(const PlanConfig& config, std::size_t a, std::size_t b);

/// Checks that two devices whose shards are neighbours can copy to each other directly.
void check_peer_link(const DeviceInfo& a, const DeviceInfo& b);

}  // namespace yeescope
