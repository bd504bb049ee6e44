#include "model/lumped/edge_grid.h"

#include <fmt/format.h>

#include "mesh/images.h"
#include "model/coefficients.h"
#include "scene/constants.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

bool is_beside_bloch_seam(const Axis& axis, int index) {
  return axis.bloch_phase() != 0 && (index == 0 || index == axis.cells() - 1);
}

}  // namespace

EdgeGrid::EdgeGrid(const Model& model)
    : geometry_(&model.geometry),
      time_step_(model.time_step.seconds),
      rounds_(model.spec().run.precision == Precision::float32),
      filters_(model, kElectric),
      blender_(model.geometry) {}

YeeIndex EdgeGrid::wrapped(YeeIndex index) const {
  for (int a = 0; a < 3; ++a) {
    if (grid()[a].periodic()) index[a] = grid()[a].wrap(index[a]);
  }
  return index;
}

const EdgeGrid::Medium& EdgeGrid::medium(const Edge& edge) {
  const YeeIndex index = wrapped(edge.index);
  const auto [found, is_new] = media_.try_emplace({index, edge.axis});
  Medium& medium = found->second;
  if (!is_new) return medium;
  const Component component = component_of(kElectric, edge.axis);
  for (int a = 0; a < 3; ++a) {
    if (!grid()[a].live(stagger_of(component, a), index[a])) return medium;
  }
  const Stack stack = geometry_->seen_at(index);
  const Response response = blender_.at(stack, component, index);
  // Lossy films and very good conductors have a gain, but are conductors all the same.
  constexpr double kRelaxationsInAStep = 1000;
  if (geometry_->is_metal(stack, edge.axis, index) ||
      response.conductivity * time_step_ >
          kRelaxationsInAStep * kVacuumPermittivity * response.constant) {
    return medium;
  }
  Response stored = as_stored(response);
  filters_.fold(stored);
  const double gain = medium_coefficients(stored, time_step_).gain;
  const Response in_use = in_band(*geometry_, kElectric, response);
  medium = {rounds_ ? static_cast<float>(gain) : gain, std::max(in_use.constant, response.constant),
            in_use.conductivity};
  return medium;
}

bool EdgeGrid::is_metal(const YeeIndex& node) {
  const YeeIndex index = wrapped(node);
  const auto [found, is_new] = metal_.try_emplace(index, true);
  if (!is_new) return found->second;
  Vec3 point;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid()[a];
    if (!axis.live(Stagger::node, index[a])) return true;
    for (const int side : {-1, 0}) {
      const bool is_there = axis.live(Stagger::cell, index[a] + side);
      if (is_there && !is_free({moved(index, a, side), a})) return true;
    }
    point[a] = geometry_->in_domain(a, axis.position(Stagger::node, index[a]));
  }
  // Conformal metal may hold a node, and yet no whole edge of it.
  return found->second = geometry_->step_factor() < 1 && geometry_->substance_at(point).pec;
}

std::vector<EdgeWeight> EdgeGrid::fold(const EdgeShares& shares, const std::string& path) {
  EdgeShares folded;
  for (const auto& [edge, share] : shares) {
    if (share == 0 || !is_free(edge)) continue;
    const YeeIndex index = wrapped(edge.index);
    for (int a = 0; a < 3; ++a) {
      if (!is_beside_bloch_seam(grid()[a], index[a])) continue;
      throw InputError(path, fmt::format("it must keep two cells clear of the Bloch faces along {}",
                                         kAxisNames[a]));
    }
    const YeeImage image = image_of(grid(), component_of(kElectric, edge.axis), index);
    folded[{image.index, edge.axis}] +=
        image.factor.real() * share *
        grid()[edge.axis].extent(Stagger::cell, index[edge.axis]).size();
  }
  std::vector<EdgeWeight> weights;
  for (const auto& [edge, weight] : folded) {
    if (weight != 0) weights.push_back({edge, weight});
  }
  return weights;
}

// ΔE = −gain Δt J / ε₀, where J is the moment over the volume.
double EdgeGrid::yield(const Edge& edge) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid()[a];
    const Stagger stagger = stagger_of(component_of(kElectric, edge.axis), a);
    volume *= axis.extent(stagger, edge.index[a]).size() * axis.share(stagger, edge.index[a]) *
              (axis.mirror() ? 2 : 1);
  }
  return medium(edge).gain / (kVacuumPermittivity * volume);
}

}  // namespace yeescope
