#include "model/wires/junctions.h"

#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The parts of the way along two straight pieces at which they are nearest.
std::array<double, 2> nearest_parts(const std::array<Vec3, 2>& a, const std::array<Vec3, 2>& b) {
  const Vec3 u = a[1] - a[0];
  const Vec3 v = b[1] - b[0];
  const Vec3 apart = b[0] - a[0];
  const Vec3 normal = cross(u, v);
  const double skew = dot(normal, normal);
  const bool parallel = skew <= 1e-12 * dot(u, u) * dot(v, v);
  const double s = parallel ? 0 : std::clamp(dot(cross(apart, v), normal) / skew, 0.0, 1.0);
  const double t = std::clamp(dot(s * u - apart, v) / dot(v, v), 0.0, 1.0);
  return {std::clamp(dot(apart + t * v, u) / dot(u, u), 0.0, 1.0), t};
}

}  // namespace

Junctions::Junctions(std::span<const Wire> wires, const Grid& grid)
    : wires_(wires), stops_(wires.size()) {
  for (std::size_t wire = 0; wire < wires.size(); ++wire) {
    const std::vector<Vec3>& points = wires[wire].points;
    std::vector<double>& arcs = arcs_.emplace_back(1, 0.0);
    for (std::size_t n = 1; n < points.size(); ++n) {
      arcs.push_back(arcs.back() + norm(points[n] - points[n - 1]));
    }
    if (arcs.back() <= wires[wire].radius) {
      throw InputError(item_path("wires", wire), "it is no longer than its radius");
    }
    site_on(wire, 0);
    site_on(wire, arcs.back());
  }
  join_crossings();
  join_across_periods(grid);
}

int Junctions::add_site(const Vec3& point) {
  points_.push_back(point);
  return joints_.add();
}

int Junctions::site_on(std::size_t wire, double arc) {
  std::vector<Stop>& stops = stops_[wire];
  const auto next = std::ranges::lower_bound(stops, arc - reach_of(wire), {}, &Stop::arc);
  if (next != stops.end() && next->arc <= arc + reach_of(wire)) return next->site;
  return stops.insert(next, {arc, add_site(point_at(wire, arc))})->site;
}

Vec3 Junctions::point_of(int site) {
  const Vec3& joint = points_[joint_of(site)];
  return norm(joint - points_[site]) < shortest_period_ / 2 ? joint : points_[site];
}

Vec3 Junctions::point_at(std::size_t wire, double arc) const {
  const std::vector<double>& arcs = arcs_[wire];
  const std::vector<Vec3>& points = wires_[wire].points;
  const auto next = std::ranges::upper_bound(arcs, arc) - arcs.begin();
  if (next == std::ssize(arcs)) return points.back();
  return points[next - 1] + (arc - arcs[next - 1]) * unit_or_zero(points[next] - points[next - 1]);
}

std::span<const Vec3> Junctions::corners(std::size_t wire, Interval arcs) const {
  const std::vector<double>& all = arcs_[wire];
  const auto first = std::ranges::upper_bound(all, arcs.low + reach_of(wire));
  const auto last = std::max(first, std::ranges::lower_bound(all, arcs.high - reach_of(wire)));
  return std::span(wires_[wire].points).subspan(first - all.begin(), last - first);
}

void Junctions::join_if_met(const Piece& a, const Piece& b) {
  const auto ends = [&](const Piece& piece) {
    return std::array{wires_[piece.wire].points[piece.first],
                      wires_[piece.wire].points[piece.first + 1]};
  };
  const auto arc = [&](const Piece& piece, double part) {
    return std::lerp(arcs_[piece.wire][piece.first], arcs_[piece.wire][piece.first + 1], part);
  };
  const auto [s, t] = nearest_parts(ends(a), ends(b));
  const double reach = std::min(reach_of(a.wire), reach_of(b.wire));
  if (norm(point_at(a.wire, arc(a, s)) - point_at(b.wire, arc(b, t))) > reach) return;
  if (a.wire == b.wire && std::abs(arc(a, s) - arc(b, t)) <= wires_[a.wire].radius) return;
  const int site = site_on(a.wire, arc(a, s));
  joints_.join(site, site_on(b.wire, arc(b, t)));
}

void Junctions::join_crossings() {
  std::vector<Piece> pieces;
  Bounds all = kNowhere;
  for (std::size_t wire = 0; wire < wires_.size(); ++wire) {
    const std::vector<Vec3>& points = wires_[wire].points;
    for (std::size_t n = 0; n + 1 < points.size(); ++n) {
      if (points[n] == points[n + 1]) continue;
      const Bounds bounds = gap_between(points[n], points[n + 1]).region;
      pieces.push_back({wire, n, widened(bounds, reach_of(wire) * Vec3{1, 1, 1})});
      enclose(all, bounds);
    }
  }
  const int axis = greatest_axis(size(all));
  std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) { return piece.bounds[axis].low; });
  for (auto a = pieces.begin(); a != pieces.end(); ++a) {
    for (auto b = a + 1; b != pieces.end() && b->bounds[axis].low <= a->bounds[axis].high; ++b) {
      if (meet(a->bounds, b->bounds)) join_if_met(*a, *b);
    }
  }
}

void Junctions::join_across_periods(const Grid& grid) {
  for (int a = 0; a < 3; ++a) {
    if (!grid[a].periodic()) continue;
    const Interval period = grid[a].domain();
    shortest_period_ = std::min(shortest_period_, period.size());
    std::array<std::vector<std::pair<std::size_t, int>>, 2> on_faces;
    for (std::size_t wire = 0; wire < wires_.size(); ++wire) {
      for (const Stop& stop : stops_[wire]) {
        const double x = grid[a].snap(points_[stop.site][a]);
        if (x == period.low) on_faces[0].emplace_back(wire, stop.site);
        if (x == period.high) on_faces[1].emplace_back(wire, stop.site);
      }
    }
    for (const auto& [wire, low] : on_faces[0]) {
      Vec3 image = points_[low];
      image[a] = period.high;
      for (const auto& high : on_faces[1]) {
        if (norm(points_[high.second] - image) <= reach_of(wire)) joints_.join(low, high.second);
      }
    }
  }
}

}  // namespace yeescope
