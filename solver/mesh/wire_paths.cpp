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

WireFinder::WireFinder(std::span<const Wire> wires) : wires_(wires) {
  std::vector<Bounds> boxes;
  for (std::size_t wire = 0; wire < wires.size(); ++wire) {
    const std::vector<Vec3>& points = wires[wire].points;
    const double reach = 2 * wires[wire].radius;  // with room for rounding
    double arc = 0;
    for (std::size_t n = 0; n + 1 < points.size(); ++n) {
      pieces_.push_back({wire, n, arc});
      enclose(boxes.emplace_back(cube_about(points[n], reach)), cube_about(points[n + 1], reach));
      arc += norm(points[n + 1] - points[n]);
    }
  }
  tree_ = BoxTree(boxes);
}

std::vector<WirePlace> WireFinder::feet_of(const Vec3& point, double margin) const {
  const std::vector<std::uint32_t> near = tree_.all_near(cube_about(point, margin));
  std::vector<WirePlace> places;
  places.reserve(near.size());
  for (const std::uint32_t n : near) {
    const Piece& piece = pieces_[n];
    Foot foot = foot_on(std::span(wires_[piece.wire].points).subspan(piece.first, 2), point);
    foot.arc += piece.arc;
    places.push_back({piece.wire, foot});
  }
  return places;
}

std::optional<WirePlace> WireFinder::wire_at(const Gap& gap, int end) const {
  if (!gap.is_line()) return std::nullopt;
  std::optional<WirePlace> nearest;
  for (const WirePlace& place : feet_of(gap.ends[end])) {
    if (place.foot.distance <= joining_reach(wires_[place.wire], gap) &&
        (!nearest || place.foot.distance < nearest->foot.distance)) {
      nearest = place;
    }
  }
  return nearest;
}

}  // namespace yeescope
