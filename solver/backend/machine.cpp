#include "yeescope/machine.h"

#include "backend/cpu/cpu_device.h"
#include "backend/cuda/cuda_device.h"

namespace yeescope {

std::string DeviceInfo::name() const {
  return kind == DeviceKind::cpu ? "cpu" : "cuda:" + std::to_string(index);
}

Machine Machine::detect_cpu() { return detect({"cpu"}); }

Machine Machine::detect(const std::vector<std::string>& only) {
  Machine machine{.cpu = cpu::describe_host()};
  if (only != std::vector{machine.cpu.name()}) cuda::find_gpus(machine, only);
  return machine;
}

std::unique_ptr<Device> open_device(const DeviceInfo& info) {
  return info.kind == DeviceKind::cpu ? cpu::open(info) : cuda::open(info);
}

}  // namespace yeescope
