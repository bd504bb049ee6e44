#pragma once

#include <string>
#include <vector>

#include "kernels/view.h"
#include "yeescope/plan.h"

namespace yeescope {

struct DeviceChoice {
  std::vector<DeviceInfo> devices;
  std::string reason;
};

/// The sets of devices that a run may use, best first. If the options name devices, that is the
/// only set, and it is checked: they must exist, differ and be alike.
std::vector<DeviceChoice> device_choices(const Machine& machine, const PlanOptions& options,
                                         Index cells, int x_cells);

/// Checks that two devices whose shards are neighbours can copy to each other directly.
void check_peer_link(const DeviceInfo& a, const DeviceInfo& b);

}  // namespace yeescope
