#include "plan/memory_needs.h"

#include <fmt/format.h>

#include <map>

#include "plan/devices.h"
#include "plan/schedule_choice.h"

namespace yeescope {
namespace {

std::string on_node(const PlanConfig& config, int node) {
  return config.ranked ? fmt::format(" of node {}", node) : "";
}

// The device and those after it that are the same hardware. Nothing, if one before it is.
std::optional<MemoryNeed> device_need(const PlanConfig& config, std::size_t first) {
  const DeviceInfo& device = config.devices[first];
  MemoryNeed need{fmt::format("{} on {}{}, with the monitors,", schedule_name(config),
                              device.name(), on_node(config, config.nodes[first])),
                  0, static_cast<double>(device.free_bytes)};
  for (std::size_t n = 0; n < config.devices.size(); ++n) {
    if (!same_hardware(config, first, n)) continue;
    if (n < first) return std::nullopt;
    need.bytes += static_cast<double>(config.device_bytes[n]);
    if (device.kind == DeviceKind::cpu) need.bytes += static_cast<double>(config.host_bytes);
    need.free = std::min(need.free, static_cast<double>(config.devices[n].free_bytes));
  }
  return need;
}

}  // namespace

std::optional<MemoryNeed> shortfall(const PlanData& plan, const Machine& machine) {
  const PlanConfig& config = plan.config;
  const auto host_bytes = static_cast<double>(config.host_bytes);
  const auto host_free = static_cast<double>(machine.cpu.free_bytes);
  std::vector<MemoryNeed> needs;
  for (std::size_t n = 0; n < config.devices.size(); ++n) {
    if (const auto need = device_need(config, n)) needs.push_back(*need);
  }
  if (!config.ranked) needs.push_back({"the host", host_bytes, host_free});
  std::map<int, MemoryNeed> hosts;
  for (std::size_t n = 0; config.ranked && n < config.devices.size(); ++n) {
    const RankInfo& rank = machine.ranks[n];
    MemoryNeed& host = hosts[rank.node];
    host = {"the host" + on_node(config, rank.node), host.bytes + host_bytes,
            rank.host_bytes > 0 ? static_cast<double>(rank.host_bytes) : host_free};
  }
  for (const auto& [node, host] : hosts) needs.push_back(host);
  const auto unmet =
      std::ranges::find_if(needs, [](const MemoryNeed& need) { return need.bytes > need.free; });
  return unmet == needs.end() ? std::nullopt : std::optional(*unmet);
}

}  // namespace yeescope
