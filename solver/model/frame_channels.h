#pragma once

#include <optional>
#include <vector>

#include "model/monitors.h"

namespace yeescope {

inline constexpr const char* kGeometryChannel = "geometry";

/// The monitors that feed a frame: those made for it, and the scene's own that it shows.
struct FrameChannels {
  Index every = 0;
  std::vector<std::size_t> monitors{};
};

/// Checks the scene's `frames`, and adds a monitor for each slice and volume if they are `wanted`.
std::optional<FrameChannels> compile_frames(const SceneSpec& scene, const Grid& grid,
                                            Index default_every, bool wanted, Monitors& monitors);

/// The points on which a frame shows the whole geometry.
Coordinates geometry_lattice(const Grid& grid);

}  // namespace yeescope
