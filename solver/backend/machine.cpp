#include "yeescope/machine.h"

#include <algorithm>

#include "backend/cpu/cpu_device.h"
#include "backend/cuda/cuda_device.h"
#include "backend/memory_gauge.h"

namespace yeescope {
namespace {

// As the system sees it: a GPU's by every process, and on the CPU this process's resident set.
std::int64_t memory_in_use(const DeviceInfo& device) {
  return device.kind == DeviceKind::cpu ? cpu::resident_bytes() : cuda::used_bytes(device.index);
}

}  // namespace

std::string DeviceInfo::name() const {
  return kind == DeviceKind::cpu ? "cpu" : "cuda:" + std::to_string(index);
}

MemoryGauge::MemoryGauge(DeviceInfo device)
    : device_(std::move(device)), before_(memory_in_use(device_)) {}

MemoryUse MemoryGauge::read() const {
  return {before_, std::max<std::int64_t>(0, memory_in_use(device_) - before_)};
}

std::unique_ptr<Device> open_device(const DeviceInfo& info) {
  return info.kind == DeviceKind::cpu ? cpu::open(info) : cuda::open(info);
}

}  // namespace yeescope
