#include "model/wires/line_shares.h"

namespace yeescope {
namespace {

// Where a component is within rounding of a whole number, it is one.
Vec3 on_lines(Vec3 point) {
  for (double& index : point) {
    if (std::abs(index - std::round(index)) <= Axis::kSnap) index = std::round(index);
  }
  return point;
}

// The Whitney forms of one cell. Along each axis, with u and v the places across it:
//   share = Δ ⟨wu wv⟩,   ⟨u v⟩ = ū v̄ + Δu Δv / 12
void add_within_cell(const Vec3& from, const Vec3& to, EdgeShares& shares) {
  const Vec3 step = to - from;
  Vec3 centre = 0.5 * (from + to);
  YeeIndex cell;
  for (int a = 0; a < 3; ++a) {
    cell[a] = static_cast<int>(std::floor(centre[a]));
    centre[a] -= cell[a];
  }
  for (int a = 0; a < 3; ++a) {
    const int u = (a + 1) % 3;
    const int v = (a + 2) % 3;
    for (int corner = 0; corner < 4; ++corner) {
      const int i = corner % 2;
      const int j = corner / 2;
      const double mean =
          (i == 1 ? centre[u] : 1 - centre[u]) * (j == 1 ? centre[v] : 1 - centre[v]);
      const double share = step[a] * (mean + (i == j ? 1 : -1) * step[u] * step[v] / 12);
      if (share != 0) shares[{moved(moved(cell, u, i), v, j), a}] += share;
    }
  }
}

/// The four edges round the face at `corner` that spans the axes a and b, with their senses.
std::array<EdgeWeight, 4> rim_of(const YeeIndex& corner, int a, int b) {
  return {{{{corner, a}, 1},
           {{moved(corner, a, 1), b}, 1},
           {{moved(corner, b, 1), a}, -1},
           {{corner, b}, -1}}};
}

// The parts of the way at which a line crosses a grid plane, and then 1.
std::vector<double> plane_crossings(const Vec3& from, const Vec3& to) {
  std::vector<double> parts{1};
  for (int a = 0; a < 3; ++a) {
    const auto [low, high] = std::minmax(from[a], to[a]);
    for (auto plane = static_cast<int>(std::floor(low)) + 1; plane < high; ++plane) {
      parts.push_back((plane - from[a]) / (to[a] - from[a]));
    }
  }
  std::ranges::sort(parts);
  return parts;
}

}  // namespace

Vec3 in_indices(const Grid& grid, const Vec3& point) {
  Vec3 indices;
  for (int a = 0; a < 3; ++a) {
    const int cell = grid[a].cell_at(point[a]);
    const Interval extent = grid[a].extent(Stagger::cell, cell);
    indices[a] = cell + (point[a] - extent.low) / extent.size();
  }
  return on_lines(indices);
}

Vec3 from_indices(const Grid& grid, const Vec3& place) {
  Vec3 point;
  for (int a = 0; a < 3; ++a) {
    const auto cell = static_cast<int>(std::floor(place[a]));
    const Interval extent = grid[a].extent(Stagger::cell, cell);
    point[a] = extent.low + (place[a] - cell) * extent.size();
  }
  return point;
}

std::vector<std::pair<YeeIndex, double>> node_shares(const Vec3& point) {
  std::array<Blend<double>, 3> blends;
  const Vec3 place = on_lines(point);
  for (int a = 0; a < 3; ++a) {
    const auto low = static_cast<int>(std::floor(place[a]));
    blends[a] = {{low, low + 1}, {low + 1 - place[a], place[a] - low}};
  }
  std::vector<std::pair<YeeIndex, double>> shares;
  for_each_corner(blends,
                  [&](const YeeIndex& node, double share) { shares.emplace_back(node, share); });
  return shares;
}

void add_line(const Vec3& from, const Vec3& to, EdgeShares& shares) {
  Vec3 last = on_lines(from);
  for (const double part : plane_crossings(from, to)) {
    const Vec3 next = on_lines(part == 1 ? to : from + part * (to - from));
    add_within_cell(last, next, shares);
    last = next;
  }
}

// w ← w − α (grad div + curl curl) w, on the free edges and nodes. That commutes with div, and at
// flat metal it is what the current and its image would give.
EdgeShares spread(const EdgeShares& shares, EdgeGrid& edges) {
  EdgeShares result;
  const auto add = [&](const Edge& edge, double share) {
    if (edges.is_free(edge)) result[{edges.wrapped(edge.index), edge.axis}] += share;
  };
  for (const auto& [edge, share] : shares) {
    if (!edges.is_free(edge)) continue;
    add(edge, share);
    for (int side = 0; side < 2; ++side) {
      const YeeIndex node = moved(edge.index, edge.axis, side);
      const double charge = edges.is_metal(node) ? 0 : (2 * side - 1) * share;
      for (int a = 0; a < 3; ++a) {
        add({node, a}, kWireSpread * charge);
        add({moved(node, a, -1), a}, -kWireSpread * charge);
      }
      for (const int across : {(edge.axis + 1) % 3, (edge.axis + 2) % 3}) {
        const YeeIndex corner = moved(edge.index, across, -side);
        if (!edges.grid()[across].live(Stagger::cell, corner[across])) continue;
        for (const auto& [rim, sense] : rim_of(corner, edge.axis, across)) {
          add(rim, -kWireSpread * sense * (1 - 2 * side) * share);
        }
      }
    }
  }
  // What cancels leaves only rounding, and would widen every sum.
  std::erase_if(result, [](const auto& entry) { return std::abs(entry.second) < 1e-13; });
  return result;
}

}  // namespace yeescope
