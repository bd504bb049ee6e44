#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "backend/cuda/cuda_device.h"
#include "backend/cuda/runtime.h"
#include "backend/memory_gauge.h"

namespace yeescope::cuda {
namespace {

constexpr int kOldestCapability = 75;

int attribute(cudaDeviceAttr which, int gpu) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, gpu), "query a GPU");
  return value;
}

struct GpuMemory {
  std::size_t free = 0;
  std::size_t total = 0;
};

// Asking opens a context on the GPU, which itself takes memory there.
GpuMemory memory_of(int gpu) {
  const CurrentGpu current(gpu);
  GpuMemory memory;
  check(cudaMemGetInfo(&memory.free, &memory.total), "query a GPU's memory");
  return memory;
}

std::int64_t free_memory(int gpu) {
  return std::max<std::int64_t>(0,
                                static_cast<std::int64_t>(memory_of(gpu).free) - kGpuReserveBytes);
}

DeviceInfo describe_gpu(int gpu, int count, const std::vector<std::string>& only) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, gpu), "query a GPU");
  if (properties.major * 10 + properties.minor < kOldestCapability) {
    throw std::runtime_error("it is older than sm_75");
  }
  const double transfers = 2e3 * attribute(cudaDevAttrMemoryClockRate, gpu);  // double rate, kHz
  DeviceInfo info{.kind = DeviceKind::cuda,
                  .index = gpu,
                  .model = properties.name,
                  .processors = properties.multiProcessorCount,
                  .bandwidth = transfers * attribute(cudaDevAttrGlobalMemoryBusWidth, gpu) / 8,
                  .cache_bytes = properties.l2CacheSize,
                  .shared_bytes = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, gpu)};
  const auto uuid = std::bit_cast<std::array<unsigned char, 16>>(properties.uuid);
  info.uuid = fmt::format("{:02x}", fmt::join(uuid, ""));
  if (only.empty() || std::ranges::count(only, info.name()) > 0) info.free_bytes = free_memory(gpu);
  for (int peer = 0; peer < count; ++peer) {
    int linked = 0;
    if (peer != gpu) check(cudaDeviceCanAccessPeer(&linked, gpu, peer), "query a peer link");
    if (linked != 0) info.peers.push_back(peer);
  }
  return info;
}

}  // namespace

std::int64_t used_bytes(int gpu) {
  const GpuMemory memory = memory_of(gpu);
  return static_cast<std::int64_t>(memory.total - memory.free);
}

void find_gpus(Machine& machine, const std::vector<std::string>& only) {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    machine.why_no_gpus =
        driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status);
    return;
  }
  for (int gpu = 0; gpu < count; ++gpu) {
    // One GPU that is too old, or held by another job, should not hide the rest.
    try {
      machine.gpus.push_back(describe_gpu(gpu, count, only));
    } catch (const std::runtime_error& error) {
      machine.why_no_gpus = fmt::format("cuda:{} is unusable: {}", gpu, error.what());
    }
  }
}

}  // namespace yeescope::cuda
