#include "model/wires/segments.h"

#include <fmt/format.h>

#include "model/wires/junctions.h"
#include "model/wires/line_shares.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

bool lies_on_metal(const Vec3& indices, EdgeGrid& edges) {
  return std::ranges::all_of(node_shares(indices),
                             [&](const auto& share) { return edges.is_metal(share.first); });
}

/// A point of a path, with how far along it lies in metres and in segments.
struct Waypoint {
  Vec3 point{};
  double arc = 0;
  double segments = 0;
};

// Adds every point at which a straight line crosses a grid line, even where the grid is graded.
void extend(std::vector<Waypoint>& path, const Vec3& to, const Grid& grid, double shortest) {
  const Vec3 from = path.back().point;
  std::vector<double> parts{1};
  for (int a = 0; a < 3; ++a) {
    const auto [low, high] = std::minmax(from[a], to[a]);
    const IndexRange lines = grid[a].lines_in({low, high});
    for (int line = lines.begin; line < lines.end && low < high; ++line) {
      parts.push_back((grid[a].position(Stagger::node, line) - from[a]) / (to[a] - from[a]));
    }
  }
  std::ranges::sort(parts);
  for (const double part : parts) {
    const Waypoint last = path.back();
    const Vec3 next = from + part * (to - from);
    const double cells =
        std::ranges::max(absolute(in_indices(grid, next) - in_indices(grid, last.point)));
    const double length = norm(next - last.point);
    if (cells > 0) {
      path.push_back({next, last.arc + length, last.segments + std::min(cells, length / shortest)});
    }
  }
}

[[noreturn]] void refuse_segment_count() {
  throw InputError("wires", fmt::format("they make over {} segments", kMaxWireSegments));
}

// Refuses wires that are far too long before any of their cells is meshed. Rounding takes at most a
// third from the count of a stretch, and a gap is one segment however long it is.
void check_length(std::span<const Wire> wires, std::span<const PlacedGap> gaps, const Grid& grid,
                  double shortest) {
  const auto segments_between = [&](const Vec3& from, const Vec3& to) {
    std::vector<Waypoint> path{{from}};
    extend(path, to, grid, shortest);
    return path.back().segments;
  };
  double room = 2.0 * kMaxWireSegments;
  for (const PlacedGap& placed : gaps) {
    if (placed.on_wire) room += segments_between(placed.gap.ends[0], placed.gap.ends[1]);
  }
  for (const Wire& wire : wires) {
    for (std::size_t n = 1; n < wire.points.size(); ++n) {
      room -= segments_between(wire.points[n - 1], wire.points[n]);
      if (room < 0) refuse_segment_count();
    }
  }
}

class Segmenter {
 public:
  Segmenter(const SceneSpec& scene, std::span<const PlacedGap> gaps, double shortest,
            EdgeGrid& edges)
      : wires_(scene.wires),
        gaps_(gaps),
        shortest_(shortest),
        edges_(edges),
        junctions_(wires_, edges.grid()),
        finder_(wires_),
        gap_tree_(tree_of(gaps)),
        gap_segments_(gaps.size()) {}

  SegmentedWires run() && {
    made_.stretches.resize(wires_.size());
    for (std::size_t wire = 0; wire < wires_.size(); ++wire) stop_at_metal(wire);
    for (int n = 0; n < std::ssize(gaps_); ++n) {
      if (gaps_[n].on_wire) add_gap(n);
    }
    for (std::size_t wire = 0; wire < wires_.size(); ++wire) {
      const auto& stops = junctions_.stops(wire);
      for (std::size_t n = 1; n < stops.size(); ++n) add_span(wire, stops[n - 1], stops[n]);
    }
    for (const WireSegment& segment : made_.segments) {
      ground(made_.joints[segment.joints[0]], segment.path.front());
      ground(made_.joints[segment.joints[1]], segment.path.back());
    }
    return std::move(made_);
  }

 private:
  [[nodiscard]] Vec3 indices(const Vec3& point) const { return in_indices(edges_.grid(), point); }

  [[nodiscard]] std::vector<Waypoint> trace(const Vec3& from, std::span<const Vec3> corners,
                                            const Vec3& to) const {
    std::vector<Waypoint> path{{from}};
    for (const Vec3& corner : corners) extend(path, corner, edges_.grid(), shortest_);
    extend(path, to, edges_.grid(), shortest_);
    return path;
  }

  // A wire that enters metal, or passes through a sheet, is connected there.
  void stop_at_metal(std::size_t wire) {
    const std::vector<Vec3>& points = wires_[wire].points;
    const std::vector<Waypoint> path = trace(points.front(), points, points.back());
    for (std::size_t n = 1; n + 1 < path.size(); ++n) {
      const auto is_clear_towards = [&](std::size_t other) {
        return !lies_on_metal(indices(0.5 * (path[n].point + path[other].point)), edges_);
      };
      if (lies_on_metal(indices(path[n].point), edges_) &&
          (is_clear_towards(n - 1) || is_clear_towards(n + 1))) {
        junctions_.site_on(wire, path[n].arc);
      }
    }
  }

  int joint_at(int site) {
    const auto [found, is_new] = joints_.emplace(junctions_.joint_of(site), made_.joints.size());
    if (is_new) made_.joints.emplace_back();
    return found->second;
  }

  void add(WireSegment segment) {
    if (made_.segments.size() == kMaxWireSegments) refuse_segment_count();
    for (const int joint : segment.joints) ++made_.joints[joint].segments;
    made_.segments.push_back(std::move(segment));
  }

  void add_gap(int number) {
    const Gap& gap = gaps_[number].gap;
    WireSegment segment{.gap = number};
    std::array<Vec3, 2> ends{};
    for (int end = 0; end < 2; ++end) {
      const auto place = finder_.wire_at(gap, end);
      const int site = place ? junctions_.site_on(place->wire, place->foot.arc)
                             : junctions_.add_site(gap.ends[end]);
      if (place) segment.wire = place->wire;
      segment.joints[end] = joint_at(site);
      ends[end] = junctions_.point_of(site);
    }
    if (ends[0] == ends[1]) refuse_shorted(gaps_[number]);
    for (const Waypoint& way : trace(ends[0], {}, ends[1])) {
      segment.path.push_back(indices(way.point));
    }
    segment.length = norm(ends[1] - ends[0]);
    gap_segments_[number] = static_cast<int>(made_.segments.size());
    add(std::move(segment));
  }

  void add_span(std::size_t wire, const Junctions::Stop& from, const Junctions::Stop& to) {
    const std::vector<Waypoint> path =
        trace(junctions_.point_of(from.site), junctions_.corners(wire, {from.arc, to.arc}),
              junctions_.point_of(to.site));
    if (path.size() < 2 || is_replaced(wire, path, {from.arc, to.arc})) return;
    const bool closes = junctions_.joint_of(from.site) == junctions_.joint_of(to.site);
    const auto count = std::max<long>(closes ? 3 : 1, std::lround(path.back().segments));
    Waypoint tail = path.front();
    int joint = joint_at(from.site);
    auto next = path.begin() + 1;
    for (long n = 1; n <= count; ++n) {
      const double goal =
          path.back().segments * static_cast<double>(n) / static_cast<double>(count);
      WireSegment segment{wire, {indices(tail.point)}};
      for (; next->segments < goal && next + 1 != path.end(); ++next) {
        segment.path.push_back(indices(next->point));
      }
      const Waypoint& last = *(next - 1);
      const double part = (goal - last.segments) / (next->segments - last.segments);
      const Waypoint head{last.point + part * (next->point - last.point),
                          std::lerp(last.arc, next->arc, part)};
      segment.path.push_back(indices(head.point));
      segment.length = head.arc - tail.arc;
      segment.joints = {joint, joint_at(n == count ? to.site : junctions_.add_site(head.point))};
      joint = segment.joints[1];
      add_stretch(wire, static_cast<int>(made_.segments.size()), 1,
                  from.arc + (tail.arc + head.arc) / 2);
      add(std::move(segment));
      tail = head;
    }
  }

  void add_stretch(std::size_t wire, int segment, int sign, double arc) {
    made_.stretches[wire].push_back({segment, sign, arc, junctions_.point_at(wire, arc)});
  }

  bool is_replaced(std::size_t wire, const std::vector<Waypoint>& path, Interval arcs) {
    const Bounds start = cube_about(path.front().point, 2 * wires_[wire].radius);
    for (const std::uint32_t number : gap_tree_.all_near(start)) {
      if (!gaps_[number].on_wire) continue;
      const Gap& gap = gaps_[number].gap;
      const double reach = joining_reach(wires_[wire], gap);
      const auto is_in_gap = [&](const Waypoint& way) {
        return foot_on(gap.ends, way.point).distance <= reach;
      };
      if (!std::ranges::all_of(path, is_in_gap)) continue;
      const bool along = dot(path.back().point - path.front().point, gap.span()) > 0;
      add_stretch(wire, gap_segments_[number], along ? 1 : -1, arcs.middle());
      return true;
    }
    return false;
  }

  // The staircase may have moved a face away from the end that was drawn on it.
  void ground(WireJoint& joint, const Vec3& place) {
    joint.grounded = joint.grounded || lies_on_metal(place, edges_);
    if (joint.grounded || joint.segments > 1) return;
    auto shares = node_shares(place);
    const double nearest =
        std::ranges::max(shares, {}, &std::pair<YeeIndex, double>::second).second;
    std::erase_if(shares, [&](const auto& share) { return !edges_.is_metal(share.first); });
    if (shares.empty()) return;
    const auto [node, share] = std::ranges::max(shares, {}, &std::pair<YeeIndex, double>::second);
    if (share < nearest * (1 - Axis::kSnap) && !touches_metal(place)) return;
    joint.grounded = true;
    joint.contact = node;
  }

  [[nodiscard]] bool touches_metal(const Vec3& place) const {
    constexpr double kNear = 0.01;
    for (int probe = 0; probe < 6; ++probe) {
      Vec3 nudged = place;
      nudged[probe / 2] += probe % 2 == 0 ? -kNear : kNear;
      if (edges_.geometry().substance_at(from_indices(edges_.grid(), nudged)).pec) return true;
    }
    return false;
  }

  std::span<const Wire> wires_;
  std::span<const PlacedGap> gaps_;
  double shortest_;
  EdgeGrid& edges_;
  Junctions junctions_;
  WireFinder finder_;
  BoxTree gap_tree_;
  std::vector<int> gap_segments_;  // by gap, for those on wires
  std::map<int, int> joints_;
  SegmentedWires made_;
};

}  // namespace

SegmentedWires segment_wires(const SceneSpec& scene, std::span<const PlacedGap> gaps,
                             double shortest, EdgeGrid& edges) {
  check_length(scene.wires, gaps, edges.grid(), shortest);
  return Segmenter(scene, gaps, shortest, edges).run();
}

}  // namespace yeescope
