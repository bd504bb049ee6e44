#include "model/lumped/gaps.h"

#include <fmt/format.h>

#include <set>

#include "model/lumped/terminals.h"
#include "model/placement.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr double kMaxGapEdges = 1e6;

template <class Item>
Gap place_gap(const Item& item, const Grid& grid, const Units& units, const std::string& path) {
  const Bounds region = place_region(grid, units, item.min, item.max, path);
  for (int a = 0; a < 3; ++a) {
    if (item.direction[a] == 0 || !region[a].flat()) continue;
    throw InputError(path + ".direction",
                     fmt::format("the region has no length along {}", kAxisNames[a]));
  }
  return gap_in(region, item.direction);
}

/// One line of edges from end to end of a gap.
struct GapColumn {
  YeeIndex low{};
  double width = 0;
};

/// A gap on whole edges. A part of an edge would leave its charge short of the conductor.
class SnappedGap {
 public:
  SnappedGap(const PlacedGap& placed, EdgeGrid& edges)
      : edges_(&edges), axis_(aligned_axis(placed.gap.span())) {
    if (axis_ < 0) throw InputError(placed.path + ".direction", "it may slant only on a wire");
    const Bounds& region = placed.gap.region;
    const int u = (axis_ + 1) % 3;
    const int v = (axis_ + 2) % 3;
    const auto along_u = widths(u, region[u]);
    const auto along_v = widths(v, region[v]);
    if (static_cast<double>(along_u.size() * along_v.size()) *
            edges.grid()[axis_].overlapping(Stagger::cell, region[axis_]).size() >
        kMaxGapEdges) {
      throw InputError(placed.path, fmt::format("it covers over {:g} edges", kMaxGapEdges));
    }
    for (const auto& [i, width_u] : along_u) {
      for (const auto& [j, width_v] : along_v) {
        columns_.push_back({moved(moved({}, u, i), v, j), width_u * width_v});
      }
    }
    lines_ = {end_line(region[axis_].low, 0), end_line(region[axis_].high, 1)};
    if (lines_[1] <= lines_[0]) {
      lines_[0] = edges.grid()[axis_].cell_at(region[axis_].middle());
      lines_[1] = lines_[0] + 1;
    }
    sign_ = placed.gap.span()[axis_] > 0 ? 1 : -1;
    // A line that misses a conductor would put the capacitance of its loose end in series.
    keep_if_any([&](const GapColumn& column) { return !is_shorted(column); });
    for (int side = 0; side < 2; ++side) {
      keep_if_any([&](const GapColumn& column) { return edges.is_metal(node(column, side)); });
    }
  }

  /// The nodes at its negative or its positive end.
  [[nodiscard]] std::vector<YeeIndex> end_nodes(int end) const {
    std::vector<YeeIndex> nodes;
    nodes.reserve(columns_.size());
    for (const GapColumn& column : columns_) {
      nodes.push_back(edges_->wrapped(node(column, sign_ > 0 ? end : 1 - end)));
    }
    return nodes;
  }

  [[nodiscard]] EdgeShares shares() const {
    double total = 0;
    for (const GapColumn& column : columns_) total += column.width;
    EdgeShares shares;
    for (const GapColumn& column : columns_) {
      for (int cell = lines_[0]; cell < lines_[1]; ++cell) {
        shares[{moved(column.low, axis_, cell), axis_}] = sign_ * column.width / total;
      }
    }
    return shares;
  }

 private:
  [[nodiscard]] YeeIndex node(const GapColumn& column, int side) const {
    return moved(column.low, axis_, lines_[side]);
  }

  [[nodiscard]] std::vector<std::pair<int, double>> widths(int a, Interval span) const {
    const Axis& axis = edges_->grid()[a];
    const int first = nearest_line(axis, span.low, 1);
    const int last = std::max(first, nearest_line(axis, span.high, span.flat() ? 1 : -1));
    const Interval snapped{axis.position(Stagger::node, first), axis.position(Stagger::node, last)};
    std::vector<std::pair<int, double>> found;
    for (int line = first; line <= last; ++line) {
      found.emplace_back(line,
                         first == last ? 1 : axis.extent(Stagger::node, line).overlap(snapped));
    }
    return found;
  }

  // The nearest, unless only the line on its other side has the metal that the staircase moved.
  [[nodiscard]] int end_line(double coordinate, int side) const {
    const Axis& axis = edges_->grid()[axis_];
    const int nearest = nearest_line(axis, coordinate, side == 0 ? 1 : -1);
    const double beyond = coordinate - axis.position(Stagger::node, nearest);
    const auto has_metal = [&](int line) {
      return std::ranges::any_of(columns_, [&](const GapColumn& column) {
        return edges_->is_metal(moved(column.low, axis_, line));
      });
    };
    const int outer = nearest + 2 * side - 1;
    const bool outer_is_near = beyond * (outer - nearest) > 0;
    return outer_is_near && !has_metal(nearest) && has_metal(outer) ? outer : nearest;
  }

  [[nodiscard]] bool is_shorted(const GapColumn& column) const {
    for (int cell = lines_[0]; cell < lines_[1]; ++cell) {
      if (edges_->is_free({moved(column.low, axis_, cell), axis_})) return false;
    }
    return true;
  }

  template <class Test>
  void keep_if_any(const Test& test) {
    if (std::ranges::any_of(columns_, test)) std::erase_if(columns_, std::not_fn(test));
  }

  EdgeGrid* edges_;
  int axis_;
  int sign_ = 1;
  std::array<int, 2> lines_{};
  std::vector<GapColumn> columns_;  // their index along the gap is 0
};

}  // namespace

std::string loose_end_warning(const PlacedGap& placed, const Units& units, int end) {
  return fmt::format("{}: its {} end, at {}, touches no conductor", placed.path,
                     end == 0 ? "negative" : "positive", show(units, placed.gap.ends[end]));
}

void refuse_shorted(const PlacedGap& placed) {
  throw InputError(placed.path,
                   "the grid does not see it: metal, a wall or a plane of symmetry shorts its gap");
}

std::vector<PlacedGap> place_gaps(const SceneSpec& scene, const Geometry& geometry) {
  std::vector<PlacedGap> gaps;
  for (int n = 0; n < std::ssize(scene.ports); ++n) {
    const Port& port = scene.ports[n];
    const std::string path = item_path("ports", n);
    if (const auto* lumped = std::get_if<LumpedPort>(&port.type)) {
      gaps.push_back({path, port.name, place_gap(*lumped, geometry.grid(), scene.units, path), n});
    } else if (const auto* terminal = std::get_if<TerminalPort>(&port.type)) {
      gaps.push_back({path, port.name, find_gap(*terminal, scene, geometry, path), n});
    }
  }
  for (std::size_t n = 0; n < scene.loads.size(); ++n) {
    const std::string path = item_path("loads", n);
    gaps.push_back(
        {path, scene.loads[n].name, place_gap(scene.loads[n], geometry.grid(), scene.units, path)});
  }
  const WireFinder wires(scene.wires);
  for (PlacedGap& placed : gaps) placed.on_wire = wires.meets(placed.gap);
  return gaps;
}

BoxTree tree_of(std::span<const PlacedGap> gaps) {
  std::vector<Bounds> regions;
  regions.reserve(gaps.size());
  for (const PlacedGap& placed : gaps) regions.push_back(placed.gap.region);
  return BoxTree(regions);
}

void lay_gaps(std::span<PlacedGap> gaps, const Units& units, EdgeGrid& edges, Branches& branches,
              std::vector<std::string>& warnings) {
  std::vector<std::pair<const PlacedGap*, SnappedGap>> laid;
  std::multiset<YeeIndex> ends;
  for (PlacedGap& placed : gaps) {
    if (placed.on_wire) continue;
    const SnappedGap& snapped = laid.emplace_back(&placed, SnappedGap(placed, edges)).second;
    placed.branch = branches.add({placed.path, edges.fold(snapped.shares(), placed.path)});
    if (branches.list.back().edges.empty()) refuse_shorted(placed);
    for (int end = 0; end < 2; ++end) {
      for (const YeeIndex& node : snapped.end_nodes(end)) ends.insert(node);
    }
  }
  // Another gap serves as a conductor: the two are then in series, or side by side.
  const auto is_joined = [&](const YeeIndex& node) {
    return edges.is_metal(node) || ends.count(node) > 1;
  };
  for (const auto& [placed, snapped] : laid) {
    for (int end = 0; end < 2; ++end) {
      if (std::ranges::any_of(snapped.end_nodes(end), is_joined)) continue;
      warnings.push_back(loose_end_warning(*placed, units, end));
    }
  }
}

}  // namespace yeescope
