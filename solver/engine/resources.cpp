#include "engine/resources.h"

#include <fmt/format.h>

#include <utility>

#include "yeescope/error.h"

namespace yeescope {

std::vector<DeviceResources> resources_of_rank(const PlanConfig& config, const Group& group,
                                               const std::vector<DeviceResources>& given) {
  const std::size_t ranks = config.ranked ? config.devices.size() : 1;
  if (std::cmp_not_equal(ranks, group.size())) {
    throw InputError("ranks", fmt::format("the plan is for {}, and there are {}; see Ranks::plan "
                                          "and RunOptions::ranks",
                                          ranks, group.size()));
  }
  const std::size_t count = config.devices.size() / ranks;
  if (given.empty()) return std::vector<DeviceResources>(count);
  if (given.size() == count) return given;
  throw InputError("resources", fmt::format("there are {} for {} devices", given.size(), count));
}

Allocation workspace_for(Device& device, const std::string& name, Index bytes,
                         const DeviceResources& lent) {
  if (lent.workspace == nullptr) return device.allocate(bytes);
  const std::string place = "the workspace for " + name;
  if (lent.workspace_size < bytes) {
    throw InputError(
        place, fmt::format("has {} bytes, and the plan needs {}", lent.workspace_size, bytes));
  }
  if (reinterpret_cast<std::uintptr_t>(lent.workspace) % kWorkspaceAlignment != 0) {
    throw InputError(place, fmt::format("is not aligned to {} bytes", kWorkspaceAlignment));
  }
  if (!device.holds(lent.workspace)) throw InputError(place, "is not in that device's memory");
  return {static_cast<std::byte*>(lent.workspace), [](std::byte* /*lent*/) {}};
}

std::unique_ptr<Stream> stream_for(Device& device, const DeviceResources& lent) {
  return lent.stream != nullptr ? device.adopt_stream(lent.stream)
                                : device.make_stream(Priority::normal);
}

}  // namespace yeescope
