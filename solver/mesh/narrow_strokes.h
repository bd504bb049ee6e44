// A sheet exists only on the edges whose middles it holds, so the grid can miss a narrow part.
#pragma once

#include <optional>
#include <span>

#include "mesh/geometry.h"

namespace yeescope {

/// A place for each kind of loss, if there is one.
struct MissedStrokes {
  std::optional<Vec3> strip{};  ///< Metal that passes between two grid lines.
  std::optional<Vec3> gap{};    ///< A slot, or a gap to another sheet, that no free edge crosses.
};

/// Looks at those of the bodies that are sheets, along each row of their cells.
MissedStrokes find_missed_strokes(const Geometry& geometry, std::span<const Body> bodies);

}  // namespace yeescope
