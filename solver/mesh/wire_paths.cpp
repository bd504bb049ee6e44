#include "mesh/wire_paths.h"

namespace yeescope {

Foot foot_on(std::span<const Vec3> polyline, const Vec3& point) {
  Foot nearest;
  double arc = 0;
  for (std::size_t n = 1; n < polyline.size(); ++n) {
    const Vec3 piece = polyline[n] - polyline[n - 1];
    const double length = norm(piece);
    const double along = std::clamp(dot(point - polyline[n - 1], unit_or_zero(piece)), 0.0, length);
    const Vec3 there = polyline[n - 1] + along * unit_or_zero(piece);
    if (const double distance = norm(point - there); distance < nearest.distance) {
      nearest = {there, arc + along, distance};
    }
    arc += length;
  }
  return nearest;
}

Gap gap_in(const Bounds& region, const Vec3& direction) {
  Gap gap{region, {middle(region), middle(region)}};
  for (int a = 0; a < 3; ++a) {
    if (direction[a] == 0) continue;
    const int high = direction[a] > 0 ? 1 : 0;
    gap.ends[high][a] = region[a].high;
    gap.ends[1 - high][a] = region[a].low;
  }
  return gap;
}

Gap gap_between(const Vec3& negative, const Vec3& positive) {
  Gap gap{kNowhere, {negative, positive}};
  for (const Vec3& end : gap.ends) enclose(gap.region, end);
  return gap;
}

std::optional<WirePlace> wire_at(std::span<const Wire> wires, const Gap& gap, int end) {
  std::optional<WirePlace> nearest;
  for (std::size_t n = 0; n < wires.size() && gap.is_line(); ++n) {
    const Foot foot = foot_on(wires[n].points, gap.ends[end]);
    // A gap may be shorter than the wire is thick.
    const double reach = std::min(wires[n].radius, norm(gap.span()) / 4);
    if (foot.distance <= reach && (!nearest || foot.distance < nearest->foot.distance)) {
      nearest = {n, foot};
    }
  }
  return nearest;
}

}  // namespace yeescope
