#include "model/cut_edges.h"

#include "mesh/conformal.h"

namespace yeescope {
namespace {

std::vector<int> weighted_indices(const Profile& profile) {
  std::vector<int> indices;
  for (int index = profile.first; index < profile.indices().end; ++index) {
    if (profile.at(index) != 0) indices.push_back(index);
  }
  return indices;
}

void add_shortfalls(const Geometry& geometry, const Current& current, std::vector<Current>& added) {
  const auto& [x, y, z] = current.profiles;
  for (const int i : weighted_indices(x)) {
    for (const int j : weighted_indices(y)) {
      for (const int k : weighted_indices(z)) {
        const double factor = field_per_stored(geometry, current.component, {i, j, k});
        if (factor == 1) continue;
        Current& rest = added.emplace_back(current);
        rest.amplitude *= (factor - 1) * x.at(i) * y.at(j) * z.at(k);
        rest.profiles = {Profile{i, {1}}, Profile{j, {1}}, Profile{k, {1}}};
      }
    }
  }
}

}  // namespace

double field_per_stored(const Geometry& geometry, Component component, const YeeIndex& index) {
  if (field_of(component) == kMagnetic || geometry.step_factor() == 1) return 1;
  YeeIndex edge;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = geometry.grid()[a];
    edge[a] = axis.periodic() ? axis.wrap(index[a]) : index[a];
  }
  const double length = free_length(geometry, geometry.seen_at(edge), axis_of(component), edge);
  return length > 0 ? 1 / length : 1;
}

void restore_dipole_moments(const SceneSpec& scene, const Geometry& geometry, Sources& sources) {
  std::vector<Current> currents;
  for (const Current& current : sources.currents) {
    currents.push_back(current);
    if (std::holds_alternative<DipoleSource>(scene.sources[current.source].type)) {
      add_shortfalls(geometry, current, currents);
    }
  }
  sources.currents = std::move(currents);
}

}  // namespace yeescope
