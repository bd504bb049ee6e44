// What a viewer needs of a room: its keys, its result's names, and its wall as triangles.
#pragma once

#include <complex>
#include <string_view>

#include "yeescope/result.h"
#include "yeescope/surface.h"

namespace yeescope {

/// The top-level keys, and the types of monitor, that the scene of a room may have.
inline constexpr std::array kRoomKeys{"description", "units",       "parameters", "solver", "room",
                                      "grid",        "frequencies", "monitors",   "run"};
inline constexpr std::array kRoomMonitorTypes{"probe", "fields"};

/// What every result of a room has.
inline constexpr std::string_view kSolutionTable = "solution";
inline constexpr std::string_view kWallNodesTable = "wall_nodes";
inline constexpr std::string_view kWallArray = "wall";

/// In metres. The scene's solver is `helmholtz`. Throws `InputError`.
Surface wall_surface(const SceneSpec& scene);

struct WallField {
  Surface surface;
  std::vector<std::complex<double>> values;  ///< u at each point, interpolated within its patch.
};

/// One frame of a result's array that is `on_wall`. Throws `InputError`.
WallField wall_field(const Result& result, std::size_t frame);

}  // namespace yeescope
