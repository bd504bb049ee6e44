// Wires and gaps as lines in space, before there is a grid.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mesh/structure/box_tree.h"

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

/// Finds places on wires, in a time that hardly grows with their number. It keeps the wires.
class WireFinder {
 public:
  explicit WireFinder(std::span<const Wire> wires);

  /// The foot of a point on each straight piece whose surface is within `margin` of it, and on a
  /// few more. They are in the order of the wires, and along each.
  [[nodiscard]] std::vector<WirePlace> feet_of(const Vec3& point, double margin = 0) const;

  /// The wire on which one end of a gap lies. Only a line can lie on one.
  [[nodiscard]] std::optional<WirePlace> wire_at(const Gap& gap, int end) const;

  [[nodiscard]] bool meets(const Gap& gap) const { return wire_at(gap, 0) || wire_at(gap, 1); }

 private:
  struct Piece {
    std::size_t wire = 0;
    std::size_t first = 0;  ///< Among the wire's points.
    double arc = 0;         ///< Of that point.
  };

  std::span<const Wire> wires_;
  std::vector<Piece> pieces_;
  BoxTree tree_;
};

/// How far from a gap's line a wire may pass and still lie in it. A gap may be shorter than the
/// wire is thick.
inline double joining_reach(const Wire& wire, const Gap& gap) {
  return std::min(wire.radius, norm(gap.span()) / 4);
}

}  // namespace yeescope
