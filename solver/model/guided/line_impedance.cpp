#include "model/guided/line_impedance.h"

#include <map>
#include <set>

#include "model/lumped/disjoint_sets.h"
#include "modes/vectors.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

int node_beside(const CrossSection& section, std::array<int, 2> place, int along, int end) {
  place[along] = (place[along] + end) % section.node_count(along);
  return place[0] * section.node_count(1) + place[1];
}

// For each node, the least node of its conductor, or else −1.
std::vector<int> conductors_of(const CrossSection& section, const SteppedMedia& media) {
  constexpr double kMetallic = 1e4;
  const auto conducts = [&](const Response& response) {
    return std::abs(media.constant(kElectric, response)) > kMetallic;
  };
  std::set<std::pair<int, int>> open;
  for (const SectionEdge& edge : section.edges) {
    if (!conducts(edge.electric))
      open.emplace(edge.along, node_beside(section, edge.place, edge.along, 0));
  }
  const auto is_metal = [&](int node) {
    return section.nodes[node].root_area == 0 || conducts(section.nodes[node].response);
  };
  DisjointSets joined(section.nodes.size());
  for (int node = 0; node < std::ssize(section.nodes); ++node) {
    const std::array place{node / section.node_count(1), node % section.node_count(1)};
    for (int along = 0; along < 2 && is_metal(node); ++along) {
      if (place[along] == section.cells[along] || open.contains({along, node})) continue;
      const int next = node_beside(section, place, along, 1);
      if (is_metal(next)) joined.join(node, next);
    }
  }
  std::vector<int> conductors(section.nodes.size());
  for (int node = 0; node < std::ssize(conductors); ++node) {
    conductors[node] = is_metal(node) ? joined.find(node) : -1;
  }
  return conductors;
}

}  // namespace

// h lies along its edge as D does, so ∮ H · dl round a conductor is the flux of h out of it.
LineImpedance::LineImpedance(const Geometry& geometry, const PlacedModes& placed,
                             double frequency) {
  const CrossSection& section = placed.guide->section;
  const ModePlane& plane = placed.plane;
  const std::vector<int> conductors =
      conductors_of(section, SteppedMedia(geometry, placed.guide->stepping, frequency));
  std::map<int, Loop> loops;
  for (std::size_t n = 0; n < section.edges.size(); ++n) {
    const auto& [along, place] = std::pair(section.edges[n].along, section.edges[n].place);
    const Interval cell = geometry.grid()[plane.axes[along]].extent(
        Stagger::cell, plane.cells[along].begin + place[along]);
    for (int end = 0; end < 2; ++end) {
      const int conductor = conductors[node_beside(section, place, along, end)];
      if (conductor < 0) continue;
      loops[conductor].emplace_back(
          n, (1 - 2 * end) * section.edges[n].root_area / (kVacuumImpedance * cell.size()));
    }
  }
  if (loops.size() < 2) return;
  const ModeWave wave = placed.wave(geometry.grid(), placed.used.begin, frequency);
  // At 1 W, this is a line of 20 kΩ.
  constexpr double kLeastCurrent = 0.01;
  double most = kLeastCurrent;
  for (const auto& entry : loops) most = std::max(most, std::abs(current_in(entry.second, wave)));
  // The ground carries as much as the signal's conductor, and is the larger, or else the lower.
  for (const auto& [conductor, loop] : loops) {
    if (std::abs(current_in(loop, wave)) < 0.9 * most) continue;
    if (loop_.empty() || loop.size() <= loop_.size()) loop_ = loop;
  }
}

Complex LineImpedance::current_in(const Loop& loop, const ModeWave& wave) {
  Complex current;
  for (const auto& [edge, weight] : loop) current += weight * wave.h[edge];
  return current;
}

LineFigures LineImpedance::of(const ModeWave& wave) const {
  const Complex twice_power = inner(wave.h, wave.e) / kVacuumImpedance;
  if (loop_.empty()) return {inner(wave.e, wave.e) / std::conj(twice_power)};
  const Complex current = current_in(loop_, wave);
  return {twice_power / std::norm(current), current / std::abs(current)};
}

}  // namespace yeescope
