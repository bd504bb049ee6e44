#include "model/sources.h"

#include <map>

#include "model/constants.h"
#include "model/placement.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The share of a unit current that each value along an axis takes. A flat span is a delta
// function, dealt out by the transpose of a probe's interpolation so that the two are reciprocal.
Profile profile_of(const Axis& axis, Stagger stagger, Interval span, const Blend<double>& blend) {
  std::map<int, double> weights;
  if (span.flat()) {
    for (int side = 0; side < 2; ++side) {
      const int index = blend.index[side];
      if (blend.weight[side] == 0) continue;
      weights[axis.wrap(index)] += blend.weight[side] * axis.inverse_width(stagger, index);
    }
  } else {
    const IndexRange range = axis.overlapping(stagger, span);
    for (int index = range.begin; index < range.end; ++index) {
      if (!axis.live(stagger, index)) continue;
      const Interval extent = axis.extent(stagger, index);
      weights[axis.wrap(index)] += extent.overlap(span) / extent.size();
    }
  }
  if (weights.empty()) return {};
  Profile profile{weights.begin()->first};
  profile.weights.resize(weights.rbegin()->first - profile.first + 1);
  for (const auto& [index, weight] : weights) profile.weights[index - profile.first] = weight;
  return profile;
}

Bounds region_of(const DipoleSource& dipole, const Grid& grid, const Units& units,
                 const std::string& path) {
  const Vec3 point = place_point(grid, units, dipole.position, path + ".position");
  return snapped(grid, point, point);
}

Bounds region_of(const CurrentSource& current, const Grid& grid, const Units& units,
                 const std::string& path) {
  Bounds region = snapped(grid, current.min, current.max);
  for (int a = 0; a < 3; ++a) {
    const Interval domain = grid[a].domain();
    Interval& span = region[a];
    if (span.flat() ? !domain.contains(span.low) : domain.overlap(span) == 0) {
      outside_domain(grid, units, a, span.middle(), path);
    }
    if (span.flat()) continue;
    if (span.low <= domain.low) span.low = grid[a].position(Stagger::node, 0);
    if (span.high >= domain.high) span.high = grid[a].position(Stagger::node, grid[a].cells());
  }
  return region;
}

// Whether any edge in a block of a current's indices is free to move. Halving skips solid metal.
bool drives_an_edge(const Geometry& geometry, const Current& current, const Stack& outer,
                    std::array<IndexRange, 3> block) {
  Bounds box;
  for (int a = 0; a < 3; ++a) box[a] = geometry.influence(a, block[a]);
  const Stack stack = outer.narrowed(box);
  if (stack.bodies.empty() && geometry.substances()[stack.base].pec) return false;
  IndexRange& longest = *std::ranges::max_element(block, {}, &IndexRange::size);
  if (longest.size() == 1) {
    const YeeIndex edge{block[0].begin, block[1].begin, block[2].begin};
    const auto& [x, y, z] = current.profiles;
    return x.at(edge[0]) * y.at(edge[1]) * z.at(edge[2]) != 0 &&
           !geometry.is_metal(stack, current.axis, edge);
  }
  const IndexRange whole = longest;
  longest.end = whole.begin + whole.size() / 2;
  if (drives_an_edge(geometry, current, stack, block)) return true;
  longest = {longest.end, whole.end};
  return drives_an_edge(geometry, current, stack, block);
}

// Gives nothing when walls and metal short every edge.
std::optional<Current> current_of(const Geometry& geometry, const Bounds& region, int axis) {
  Current current{.axis = axis, .amplitude = 1};
  std::array<IndexRange, 3> block;
  const Component component = component_of(kElectric, axis);
  const auto at_point = geometry.blends_at(component, middle(region));
  for (int a = 0; a < 3; ++a) {
    const Axis& along = geometry.grid()[a];
    const Stagger stagger = stagger_of(component, a);
    Profile& profile = current.profiles[a];
    profile =
        profile_of(along, stagger, region[a],
                   flat_axes(region) == 3 ? at_point[a] : along.blend(stagger, region[a].low));
    if (profile.weights.empty()) return std::nullopt;
    const double largest = std::ranges::max(profile.weights);
    for (double& weight : profile.weights) weight /= largest;
    current.amplitude *= largest;
    block[a] = profile.indices();
  }
  if (!drives_an_edge(geometry, current, geometry.everything(), block)) return std::nullopt;
  return current;
}

}  // namespace

std::array<double, 2> phase_parts(double degrees) {
  const double angle = std::remainder(degrees, 360) * kPi / 180;
  const auto exact = [](double part) { return std::abs(part) < 1e-12 ? 0 : part; };
  return {exact(std::cos(angle)), exact(std::sin(angle))};
}

Sources compile_sources(const SceneSpec& scene, const Geometry& geometry) {
  Sources sources;
  std::map<std::array<double, 2>, int> signals;
  for (std::size_t n = 0; n < scene.sources.size(); ++n) {
    const Source& source = scene.sources[n];
    const std::string path = item_path("sources", n);
    const auto [region, polarization] = std::visit(
        [&](const auto& type) {
          return std::pair(region_of(type, geometry.grid(), scene.units, path), type.polarization);
        },
        source.type);
    const auto [signal, is_new] = signals.emplace(phase_parts(source.phase), signals.size());
    if (is_new) sources.signals.push_back(signal->first);
    const std::size_t before = sources.currents.size();
    for (int axis = 0; axis < 3; ++axis) {
      if (polarization[axis] == 0) continue;
      if (auto current = current_of(geometry, region, axis)) {
        current->signal = signal->second;
        current->amplitude *= source.amplitude * polarization[axis];
        sources.currents.push_back(std::move(*current));
      }
    }
    if (sources.currents.size() == before) {
      throw InputError(path, "the grid does not see it: metal or a wall shorts all of its current");
    }
  }
  return sources;
}

}  // namespace yeescope
