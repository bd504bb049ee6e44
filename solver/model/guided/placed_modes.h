// The planes of a scene's mode sources, ports and monitors, and their modes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "modes/guide.h"

namespace yeescope {

struct Model;

/// A mode that travels along the normal with 1 W, as a flux monitor on the grid finds it. One that
/// travels against it has the same e, and −h.
struct ModeWave {
  ComplexVector e;
  ComplexVector h;  ///< As it would be on the plane of e.
  Complex index;
  double group_index = 0;
  bool cut_off = false;
  ModeAdvance advance;
  double half_cell = 0;  ///< From the plane's line to the middle of its cell, with its sign.
};

struct PlacedModes {
  std::string path;
  ModePlane plane;
  IndexRange used;                       ///< The modes that are launched or recorded.
  std::shared_ptr<const Guide> guide{};  ///< Null until it is solved.

  [[nodiscard]] ModeWave wave(const Grid& grid, int mode, double frequency) const;
  /// A source's plane, with its H in the cell ahead, where what is launched can be seen.
  [[nodiscard]] PlacedModes seen_from_ahead() const;
};

/// What a port launches in its turn.
ModeSource source_of(const ModePort& port);

/// Checks and places the planes, those of sources and ports first. It solves nothing.
std::vector<PlacedModes> place_modes(const SceneSpec& scene, const Grid& grid);

/// The one that a source, a port or a monitor has.
const PlacedModes& modes_at(const std::vector<PlacedModes>& all, const std::string& path);

/// About how much of the host's memory their solutions take, if no two planes are alike.
double mode_bytes(const std::vector<PlacedModes>& all);

/// Solves the planes of up to `most_cells`, and each distinct cross-section once.
void solve_modes(std::vector<PlacedModes>& all, const Model& model, Index most_cells,
                 std::vector<std::string>& warnings);

}  // namespace yeescope
