#include "model/guided/line_impedance.h"

#include <ranges>

#include "model/disjoint_sets.h"
#include "modes/vectors.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

int node_beside(const CrossSection& section, std::array<int, 2> place, int along, int end) {
  place[along] = (place[along] + end) % section.node_count(along);
  return place[0] * section.node_count(1) + place[1];
}

}  // namespace

LineImpedance::LineImpedance(const Geometry& geometry, const PlacedModes& placed, double frequency)
    : grid_(geometry.grid()), placed_(placed) {
  constexpr double kMetallic = 1e4;
  const CrossSection& section = placed.guide->section;
  const SteppedMedia media(geometry, placed.guide->stepping, frequency);
  const auto conducts = [&](const Response& response) {
    return std::abs(media.constant(kElectric, response)) > kMetallic;
  };
  for (const SectionSite& node : section.nodes) {
    is_metal_.push_back(node.root_area == 0 || conducts(node.response));
  }
  std::set<std::pair<int, int>> open;
  for (const SectionEdge& edge : section.edges) {
    if (!conducts(edge.electric)) {
      open.emplace(edge.along, node_beside(section, edge.place, edge.along, 0));
    }
  }
  link_metal(open);
  find_loops();
  if (loops_.size() > 1) choose_signal(placed.wave(grid_, placed.used.begin, frequency));
}

double LineImpedance::length_of(int along, int cell) const {
  const ModePlane& plane = placed_.plane;
  return grid_[plane.axes[along]].extent(Stagger::cell, plane.cells[along].begin + cell).size();
}

void LineImpedance::link_metal(const std::set<std::pair<int, int>>& open) {
  const CrossSection& section = placed_.guide->section;
  for (int node = 0; node < std::ssize(section.nodes); ++node) {
    const std::array place{node / section.node_count(1), node % section.node_count(1)};
    for (int along = 0; along < 2 && is_metal_[node]; ++along) {
      const int next = node_beside(section, place, along, 1);
      if (place[along] == section.cells[along] || open.contains({along, node}) ||
          !is_metal_[next]) {
        continue;
      }
      const int point = along == 0 ? node : place[0] * section.cells[1] + place[1];
      links_.emplace(node, Stride{{node, next}, along, point, length_of(along, place[along])});
      links_.emplace(next, Stride{{next, node}, along, point, -length_of(along, place[along])});
    }
  }
}

// h lies along its edge as D does, so ∮ H · dl round a conductor is the flux of h out of it.
void LineImpedance::find_loops() {
  const CrossSection& section = placed_.guide->section;
  DisjointSets conductors(section.nodes.size());
  for (const auto& [node, stride] : links_) conductors.join(node, stride.nodes[1]);
  for (std::size_t n = 0; n < section.edges.size(); ++n) {
    const SectionEdge& edge = section.edges[n];
    for (int end = 0; end < 2; ++end) {
      const int node = node_beside(section, edge.place, edge.along, end);
      if (!is_metal_[node]) continue;
      loops_[conductors.find(node)].push_back(
          {n, node,
           (1 - 2 * end) * edge.root_area / length_of(edge.along, edge.place[edge.along])});
    }
  }
}

void LineImpedance::choose_signal(const ModeWave& wave) {
  // At 1 W, this is a line of 20 kΩ.
  constexpr double kLeastCurrent = 0.01;
  double most = kLeastCurrent;
  for (const auto& entry : loops_) most = std::max(most, std::abs(current_in(entry.second, wave)));
  for (const auto& [conductor, loop] : loops_) {
    const auto density = [&](const Outlet& outlet) {
      return std::abs(wave.h[outlet.edge]) / placed_.guide->section.edges[outlet.edge].root_area;
    };
    walk_from(std::ranges::max(loop, {}, density).node);
    // The ground carries as much as the signal's conductor, and is the larger, or else the lower.
    if (std::abs(current_in(loop, wave)) < 0.9 * most) continue;
    if (signal_.empty() || loop.size() <= signal_.size()) signal_ = loop;
  }
}

void LineImpedance::walk_from(int root) {
  std::set<int> seen{root};
  std::vector<int> queue{root};
  for (std::size_t n = 0; n < queue.size(); ++n) {
    const auto [first, end] = links_.equal_range(queue[n]);
    for (auto link = first; link != end; ++link) {
      if (!seen.insert(link->second.nodes[1]).second) continue;
      walk_.push_back(link->second);
      queue.push_back(link->second.nodes[1]);
    }
  }
}

Complex LineImpedance::current_in(const Loop& loop, const ModeWave& wave) {
  Complex current;
  for (const Outlet& outlet : loop) current += outlet.weight * wave.h[outlet.edge];
  return current / kVacuumImpedance;
}

LineFigures LineImpedance::of(const ModeWave& wave) const {
  const Complex twice_power = inner(wave.h, wave.e) / kVacuumImpedance;
  if (signal_.empty()) return {inner(wave.e, wave.e) / std::conj(twice_power)};
  const Complex current = current_in(signal_, wave);
  return {twice_power / std::norm(current), current / std::abs(current)};
}

Complex LineImpedance::rim_term(const ModeWave& wave,
                                const std::array<ComplexVector, 4>& patches) const {
  if (!has_rim_term()) return 0;
  ComplexVector drops(is_metal_.size());
  for (const auto& [nodes, along, point, length] : walk_) {
    drops[nodes[1]] = drops[nodes[0]] + length * patches[2 * along + kElectric][point];
  }
  Complex term;
  for (const auto& [conductor, loop] : loops_) {
    for (const Outlet& outlet : loop) {
      term += outlet.weight * wave.h[outlet.edge] * drops[outlet.node];
    }
  }
  return term;
}

void LineImpedance::add_rim_weights(const ModeWave& wave, Complex factor,
                                    std::array<ComplexVector, 4>& weights) const {
  if (!has_rim_term()) return;
  ComplexVector beyond(is_metal_.size());  // what leaves at a node, or further along the walk
  for (const auto& [conductor, loop] : loops_) {
    for (const Outlet& outlet : loop) beyond[outlet.node] += outlet.weight * wave.h[outlet.edge];
  }
  for (const auto& [nodes, along, point, length] : std::views::reverse(walk_)) {
    weights[2 * along + kElectric][point] += factor * length * beyond[nodes[1]];
    beyond[nodes[0]] += beyond[nodes[1]];
  }
}

}  // namespace yeescope
