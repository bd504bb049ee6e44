#include "model/wires/thin_wires.h"

#include <fmt/format.h>

#include "model/placement.h"
#include "model/wires/grid_radius.h"
#include "model/wires/line_shares.h"
#include "model/wires/segments.h"
#include "scene/constants.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr double kVacuumPermeability = kVacuumImpedance / kLightSpeed;
// A wave on the line must take longer than a step to cross a segment.
constexpr double kShortestInSteps = 1.3;
// Of ln(the grid's radius over the wire's). The line needs some inductance to be stepped.
constexpr double kLeastDepth = 0.02;

// A round wire has Z = R (1 + Σ sτ / (sτ + jₙ²)), for τ = μσa² and the zeros jₙ of J₁. After the
// first two, each section stands for an octave of them. The rest are an inductance.
void add_skin_effect(const Wire& wire, double length, double time_step, WireCore& core) {
  if (!wire.conductivity) return;
  core.resistance = length / (*wire.conductivity * kPi * wire.radius * wire.radius);
  const double tau = kVacuumPermeability * *wire.conductivity * wire.radius * wire.radius;
  const auto add = [&](double zero, double count) {
    core.skin.push_back({count * core.resistance, zero * zero / tau});
  };
  add(3.8317, 1);
  add(7.0156, 1);
  double zero = 2.75 * kPi;
  while (zero * zero < 10 * tau / time_step) {
    add(zero * std::numbers::sqrt2, zero * std::numbers::sqrt2 * std::numbers::ln2 / kPi);
    zero *= 2;
  }
  core.inductance += core.resistance * tau / (kPi * zero);
}

void check_wire(const Wire& wire, const Grid& grid, const Units& units, const std::string& path,
                std::vector<std::string>& warnings) {
  for (std::size_t n = 0; n < wire.points.size(); ++n) {
    const Vec3 point = place_point(grid, units, wire.points[n], item_path(path + ".points", n));
    for (int face = 0; face < 6 && (n == 0 || n + 1 == wire.points.size()); ++face) {
      const Axis& axis = grid[face / 2];
      const double there = face % 2 == 0 ? axis.domain().low : axis.domain().high;
      if (axis.face(face % 2).layers == 0 || point[face / 2] != there) continue;
      warnings.push_back(path + ": it ends at an absorbing face, and does not go on through it");
    }
  }
}

class WireLayer {
 public:
  WireLayer(const SceneSpec& scene, double time_step, std::span<PlacedGap> gaps, EdgeGrid& edges,
            Branches& branches)
      : scene_(scene),
        time_step_(time_step),
        gaps_(gaps),
        edges_(edges),
        branches_(branches),
        cut_(segment_wires(scene, gaps, kShortestInSteps * kLightSpeed * time_step, edges)),
        nodes_(cut_.joints.size(), WireCore::kGrounded),
        thinnest_(scene.wires.size(), kEndless) {}

  void lay(std::vector<std::string>& warnings) {
    std::vector<int> numbers;
    for (const WireSegment& segment : cut_.segments) {
      numbers.push_back(add(segment));
      if (segment.gap < 0) continue;
      PlacedGap& placed = gaps_[segment.gap];
      placed.branch = numbers.back();
      if (placed.branch < 0) refuse_shorted(placed);
      for (int end = 0; end < 2; ++end) {
        const WireJoint& joint = cut_.joints[segment.joints[end]];
        if (joint.grounded || joint.segments > 1) continue;
        warnings.push_back(loose_end_warning(placed, scene_.units, end));
      }
    }
    // So far they hold sums over their half segments.
    for (WireNode& node : branches_.nodes) {
      node = {node.elastance / (node.length * node.length), node.relaxation / node.length,
              node.length};
    }
    for (std::vector<WireStretch>& stretches : cut_.stretches) {
      for (WireStretch& stretch : stretches) stretch.branch = numbers[stretch.branch];
      std::erase_if(stretches, [](const WireStretch& stretch) { return stretch.branch < 0; });
    }
    branches_.wires = std::move(cut_.stretches);
    for (std::size_t wire = 0; wire < scene_.wires.size(); ++wire) check_seen(wire, warnings);
  }

 private:
  void check_seen(std::size_t wire, std::vector<std::string>& warnings) const {
    const std::string path = item_path("wires", wire);
    if (branches_.wires[wire].empty()) {
      throw InputError(path, "the grid does not see it: it lies in metal, or on a conducting wall");
    }
    if (scene_.wires[wire].radius <= thinnest_[wire]) return;
    warnings.push_back(fmt::format(
        "{}: it is too thick for its cells, and acts in places as if its radius were {}; make it a "
        "cylinder, or the cells larger",
        path, show(scene_.units, Quantity::length, thinnest_[wire])));
  }

  [[nodiscard]] EdgeShares shares_of(const WireSegment& segment) const {
    EdgeShares shares;
    std::vector<Vec3> path = segment.path;
    for (int end = 0; end < 2; ++end) {
      const auto& contact = cut_.joints[segment.joints[end]].contact;
      if (!contact) continue;
      const auto [i, j, k] = *contact;
      path.insert(end == 0 ? path.begin() : path.end(), Vec3{1.0 * i, 1.0 * j, 1.0 * k});
    }
    for (std::size_t n = 1; n < path.size(); ++n) add_line(path[n - 1], path[n], shares);
    return shares;
  }

  // On a grid line, a cell's side is the mean of those to either side.
  [[nodiscard]] Vec3 cell_at(const Vec3& place) const {
    Vec3 cell{};
    for (const auto& [node, share] : node_shares(place)) {
      for (int a = 0; a < 3; ++a) {
        const Axis& axis = edges_.grid()[a];
        cell[a] += share * (axis.position(Stagger::cell, node[a]) -
                            axis.position(Stagger::cell, node[a] - 1));
      }
    }
    return cell;
  }

  double depth_of(const WireSegment& segment, double grid_radius) {
    thinnest_[segment.wire] = std::min(thinnest_[segment.wire], grid_radius);
    return std::max(kLeastDepth, std::log(grid_radius / scene_.wires[segment.wire].radius));
  }

  EdgeGrid::Medium medium_of(const EdgeShares& shares) {
    EdgeGrid::Medium mean{.permittivity = 0};
    double total = 0;
    for (const auto& [edge, share] : shares) {
      if (!edges_.is_free(edge)) continue;
      total += std::abs(share);
      mean.permittivity += std::abs(share) * edges_.medium(edge).permittivity;
      mean.conductivity += std::abs(share) * edges_.medium(edge).conductivity;
    }
    return {.permittivity = mean.permittivity / total, .conductivity = mean.conductivity / total};
  }

  // For each length of it, the line has L = μ ln(r / a) / 2π and 1 / C = ln(r / a) / 2πε.
  int add(const WireSegment& segment) {
    const std::string path =
        segment.gap < 0 ? item_path("wires", segment.wire) : gaps_[segment.gap].path;
    const EdgeShares shares = shares_of(segment);
    Branch branch{path, edges_.fold(spread(shares, edges_), path)};
    if (branch.edges.empty()) return -1;

    const std::array ends{segment.path.front(), segment.path.back()};
    const Vec3 centre = 0.5 * (ends[0] + ends[1]);
    const Vec3 cell = cell_at(centre);
    // A long gap is judged by a cell of it.
    const Vec3 chord = ends[1] - ends[0];
    const Vec3 step = (1 / std::max(1.0, std::round(std::ranges::max(absolute(chord))))) * chord;
    const Vec3 mu =
        edges_.geometry().substance_at(from_indices(edges_.grid(), centre)).material.permeability;
    WireCore core{.inductance =
                      kVacuumPermeability * (mu[0] + mu[1] + mu[2]) / 3 * segment.length /
                      (2 * kPi) *
                      depth_of(segment, radii_.for_current(ends[0], ends[0] + step, cell))};
    add_skin_effect(scene_.wires[segment.wire], segment.length, time_step_, core);
    const EdgeGrid::Medium medium = medium_of(shares);
    const double epsilon = kVacuumPermittivity * medium.permittivity;
    for (int end = 0; end < 2; ++end) {
      core.nodes[end] = node_of(segment.joints[end]);
      if (core.nodes[end] == WireCore::kGrounded) continue;
      WireNode& node = branches_.nodes[core.nodes[end]];
      const double half = segment.length / 2;
      node.length += half;
      node.elastance +=
          half * depth_of(segment, radii_.for_charge(ends[end], step, cell)) / (2 * kPi * epsilon);
      node.relaxation += half * medium.conductivity / epsilon;
    }
    branch.core = std::move(core);
    return branches_.add(std::move(branch));
  }

  int node_of(int joint) {
    if (!cut_.joints[joint].grounded && nodes_[joint] == WireCore::kGrounded) {
      nodes_[joint] = static_cast<int>(branches_.nodes.size());
      branches_.nodes.emplace_back();
    }
    return nodes_[joint];
  }

  const SceneSpec& scene_;
  double time_step_;
  std::span<PlacedGap> gaps_;
  EdgeGrid& edges_;
  Branches& branches_;
  SegmentedWires cut_;
  GridRadii radii_;
  std::vector<int> nodes_;        // by joint
  std::vector<double> thinnest_;  // by wire, the least radius that the grid gave it
};

}  // namespace

void lay_wires(const SceneSpec& scene, double time_step, std::span<PlacedGap> gaps, EdgeGrid& edges,
               Branches& branches, std::vector<std::string>& warnings) {
  if (scene.wires.empty()) return;
  for (std::size_t n = 0; n < scene.wires.size(); ++n) {
    check_wire(scene.wires[n], edges.grid(), scene.units, item_path("wires", n), warnings);
  }
  WireLayer(scene, time_step, gaps, edges, branches).lay(warnings);
}

}  // namespace yeescope
