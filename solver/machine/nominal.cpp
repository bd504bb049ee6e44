#include "machine/nominal.h"

#include <algorithm>
#include <array>

#include "backend/memory_gauge.h"
#include "yeescope/topology.h"

namespace yeescope {
namespace {

struct NominalGpu {
  const char* name;
  const char* model;  // as the driver gives it, by which a calibration is found
  int multiprocessors;
  int memory_mib;
  int cache_mib;
  int shared_kib;
  double bandwidth;
  double link_bandwidth;  // each way
};

constexpr double kPcieBandwidth = 25e9;  // what sixteen lanes of PCIe 4 carry

// From NVIDIA's data sheets. NVLink is taken at 80% of its rate on the wire.
constexpr std::array kNominalGpus{
    NominalGpu{"a100", "NVIDIA A100-SXM4-80GB", 108, 81'920, 40, 163, 2039e9, 240e9},
    NominalGpu{"a6000", "NVIDIA RTX A6000", 84, 49'140, 6, 99, 768e9, 45e9},
    NominalGpu{"h100", "NVIDIA H100 80GB HBM3", 132, 81'559, 50, 227, 3352e9, 360e9},
    NominalGpu{"h200", "NVIDIA H200", 132, 143'771, 60, 227, 4814e9, 360e9},
    NominalGpu{"l40s", "NVIDIA L40S", 142, 46'068, 96, 99, 864e9, kPcieBandwidth}};

Link or_else(Link given, const Link& nominal) {
  if (given.bandwidth == 0) given.bandwidth = nominal.bandwidth;
  if (given.latency == 0) given.latency = nominal.latency;
  return given;
}

}  // namespace

std::vector<std::string> nominal_gpu_names() {
  std::vector<std::string> names(kNominalGpus.size());
  std::ranges::transform(kNominalGpus, names.begin(), &NominalGpu::name);
  return names;
}

DeviceInfo nominal_gpu(const std::string& name) {
  const NominalGpu& gpu = *std::ranges::find(kNominalGpus, name, &NominalGpu::name);
  return {.kind = DeviceKind::cuda,
          .model = gpu.model,
          .processors = gpu.multiprocessors,
          .free_bytes = (std::int64_t{gpu.memory_mib} << 20) - kGpuContextBytes - kGpuReserveBytes,
          .bandwidth = gpu.bandwidth,
          .cache_bytes = std::int64_t{gpu.cache_mib} << 20,
          .shared_bytes = std::int64_t{gpu.shared_kib} << 10};
}

Link link_within_node(Link given, const DeviceInfo& device) {
  if (device.kind == DeviceKind::cpu) return or_else(given, {10e9, 1e-6});
  const auto* known = std::ranges::find(kNominalGpus, device.model, &NominalGpu::model);
  return or_else(given,
                 {known == kNominalGpus.end() ? kPcieBandwidth : known->link_bandwidth, 10e-6});
}

// One port of 200 Gb/s.
Link link_between_nodes(Link given) { return or_else(given, {25e9, 20e-6}); }

}  // namespace yeescope
