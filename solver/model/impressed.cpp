#include "model/impressed.h"

#include <map>

#include "mesh/images.h"
#include "model/dipole_spread.h"
#include "model/placement.h"

namespace yeescope {
namespace {

/// The real and the imaginary part of the weights along an axis. One that is all zero is empty.
using ComplexProfile = std::array<Profile, 2>;

ComplexProfile parts_of(const std::map<int, std::complex<double>>& weights) {
  ComplexProfile parts;
  for (const auto& [index, weight] : weights) {
    for (int part = 0; part < 2; ++part) {
      const double value = part == 0 ? weight.real() : weight.imag();
      Profile& profile = parts[part];
      if (value == 0) continue;
      if (profile.weights.empty()) profile.first = index;
      profile.weights.resize(index - profile.first);
      profile.weights.push_back(value);
    }
  }
  return parts;
}

// The share of a unit current that each value along an axis takes. A flat span is a delta
// function, dealt out by the adjoint of a probe's interpolation so that the two are reciprocal.
// Any other carries the Bloch phase from `centre`.
ComplexProfile profile_of(const Axis& axis, Stagger stagger, Interval span, double centre,
                          const Blend<double>& blend) {
  std::map<int, std::complex<double>> weights;
  const auto add = [&](int index, std::complex<double> weight) {
    weights[axis.wrap(index)] += weight * bloch_factor(axis, -axis.image(stagger, index).periods);
  };
  if (span.flat()) {
    for (int side = 0; side < 2; ++side) {
      const int index = blend.index[side];
      add(index, blend.weight[side] * axis.inverse_width(stagger, index));
    }
    return parts_of(weights);
  }
  const IndexRange range = axis.overlapping(stagger, span);
  for (int index = range.begin; index < range.end; ++index) {
    if (!axis.live(stagger, index)) continue;
    const Interval extent = axis.extent(stagger, index);
    add(index, std::polar(extent.overlap(span) / extent.size(),
                          axis.face(0).wavenumber * (axis.position(stagger, index) - centre)));
  }
  return parts_of(weights);
}

Bounds region_of(const DipoleSource& dipole, const Grid& grid, const Units& units,
                 const std::string& path) {
  const Vec3 point = place_point(grid, units, dipole.position, path + ".position");
  if (dipole.width > 0) check_spread(grid, units, dipole, path);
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
    if (!span.flat()) span = through_layers(grid[a], span);
  }
  return region;
}

// Whether any edge in a block of a current's indices is free to move. Halving skips solid metal.
bool drives_an_edge(const Geometry& geometry, const Current& current, const Stack& outer,
                    std::array<IndexRange, 3> block) {
  const Stack stack = outer.narrowed(geometry.influence(block));
  if (stack.bodies.empty() && geometry.substances()[stack.base].pec) return false;
  IndexRange& longest = *std::ranges::max_element(block, {}, &IndexRange::size);
  if (longest.size() == 1) {
    const YeeIndex edge{block[0].begin, block[1].begin, block[2].begin};
    const auto& [x, y, z] = current.profiles;
    return x.at(edge[0]) * y.at(edge[1]) * z.at(edge[2]) != 0 &&
           (field_of(current.component) == kMagnetic ||
            !geometry.is_metal(stack, axis_of(current.component), edge));
  }
  const IndexRange whole = longest;
  longest.end = whole.begin + whole.size() / 2;
  if (drives_an_edge(geometry, current, stack, block)) return true;
  longest = {longest.end, whole.end};
  return drives_an_edge(geometry, current, stack, block);
}

// Gives nothing when walls and metal short every edge.
std::optional<Current> current_of(const Geometry& geometry, Component component,
                                  std::array<Profile, 3> profiles) {
  Current current{.component = component, .amplitude = 1, .profiles = std::move(profiles)};
  std::array<IndexRange, 3> block;
  for (int a = 0; a < 3; ++a) {
    Profile& profile = current.profiles[a];
    if (profile.weights.empty()) return std::nullopt;
    const double largest =
        std::ranges::max(profile.weights, {}, [](double weight) { return std::abs(weight); });
    for (double& weight : profile.weights) weight /= largest;
    current.amplitude *= largest;
    block[a] = profile.indices();
  }
  const Stack near = geometry.near(geometry.influence(block));
  if (!drives_an_edge(geometry, current, near, block)) return std::nullopt;
  return current;
}

std::array<ComplexProfile, 3> profiles_of(const Geometry& geometry, const Bounds& region,
                                          const Vec3& centre, Component component) {
  const auto at_point = geometry.blends_at(component, middle(region));
  std::array<ComplexProfile, 3> profiles;
  for (int a = 0; a < 3; ++a) {
    const Axis& along = geometry.grid()[a];
    const Stagger stagger = stagger_of(component, a);
    profiles[a] =
        profile_of(along, stagger, region[a], centre[a],
                   flat_axes(region) == 3 ? at_point[a] : along.blend(stagger, region[a].low));
  }
  return profiles;
}

// The adjoint of how the cloud reads a field.
std::array<ComplexProfile, 3> cloud_profiles(const Grid& grid, const DipoleSource& dipole,
                                             Component component) {
  std::array spreads = spread_of(grid, component, dipole);
  std::array<ComplexProfile, 3> profiles;
  for (int a = 0; a < 3; ++a) {
    for (auto& [index, weight] : spreads[a]) {
      weight = std::conj(weight) * grid[a].inverse_width(stagger_of(component, a), index);
    }
    profiles[a] = parts_of(spreads[a]);
  }
  return profiles;
}

// Kernels take real weights. So the product of three complex profiles is multiplied out, and each
// imaginary part in a term adds a quarter turn to its signal.
void add_currents(SourceContext& context, Component component, double part,
                  const std::array<ComplexProfile, 3>& profiles) {
  for (int term = 0; term < 8; ++term) {
    const std::array imaginary{term % 2, term / 2 % 2, term / 4};
    auto current = current_of(
        context.geometry, component,
        {profiles[0][imaginary[0]], profiles[1][imaginary[1]], profiles[2][imaginary[2]]});
    if (!current) continue;
    const int quarters = imaginary[0] + imaginary[1] + imaginary[2];
    current->signal = context.plain_signal(field_of(component), 90 * (quarters % 2));
    current->source = context.number;
    current->amplitude *= context.source().amplitude * (quarters < 2 ? part : -part);
    context.sources.currents.push_back(std::move(*current));
  }
}

}  // namespace

void add_source(const DipoleSource& dipole, SourceContext& context) {
  const Bounds region = region_of(dipole, context.grid(), context.scene.units, context.path());
  for (int axis = 0; axis < 3; ++axis) {
    if (dipole.polarization[axis] == 0) continue;
    const Component component = component_of(dipole.magnetic ? kMagnetic : kElectric, axis);
    add_currents(context, component, dipole.polarization[axis],
                 dipole.width > 0
                     ? cloud_profiles(context.grid(), dipole, component)
                     : profiles_of(context.geometry, region, dipole.position, component));
  }
}

void add_source(const CurrentSource& current, SourceContext& context) {
  const Bounds region = region_of(current, context.grid(), context.scene.units, context.path());
  for (int axis = 0; axis < 3; ++axis) {
    if (current.polarization[axis] == 0) continue;
    const Component component = component_of(kElectric, axis);
    add_currents(context, component, current.polarization[axis],
                 profiles_of(context.geometry, region, centre_of(current), component));
  }
}

}  // namespace yeescope
