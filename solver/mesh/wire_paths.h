// Wires and gaps as lines in space, before there is a grid.
#pragma once

#include <optional>
#include <span>

#include "mesh/structure/affine.h"

namespace yeescope {

/// The place on a polyline that is nearest to a point.
struct Foot {
  Vec3 point{};
  double arc = 0;  ///< From the polyline's start.
  double distance = kEndless;
};

Foot foot_on(std::span<const Vec3> polyline, const Vec3& point);

/// Where a lumped port or a load lies.
struct Gap {
  Bounds region{};
  std::array<Vec3, 2> ends{};  ///< Of its centre line: the negative, then the positive.

  [[nodiscard]] Vec3 span() const { return ends[1] - ends[0]; }
  [[nodiscard]] bool is_line() const { return flat_axes(region) == 2 || aligned_axis(span()) < 0; }
};

Gap gap_in(const Bounds& region, const Vec3& direction);
Gap gap_between(const Vec3& negative, const Vec3& positive);

struct WirePlace {
  std::size_t wire = 0;
  Foot foot{};
};

/// The wire on which one end of a gap lies. Only a line can lie on one.
std::optional<WirePlace> wire_at(std::span<const Wire> wires, const Gap& gap, int end);

inline bool meets_wire(std::span<const Wire> wires, const Gap& gap) {
  return wire_at(wires, gap, 0) || wire_at(wires, gap, 1);
}

}  // namespace yeescope
