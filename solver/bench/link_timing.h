#pragma once

#include "yeescope/machine.h"

namespace yeescope::bench {

/// Times the copies by which halos go from one device to another, or within one.
Link time_link(const DeviceInfo& from, const DeviceInfo& to);
/// The bytes that a large copy within a device reads and writes in a second.
double copy_bandwidth(const DeviceInfo& device);

}  // namespace yeescope::bench
