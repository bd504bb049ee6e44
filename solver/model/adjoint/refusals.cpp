#include "model/adjoint/refusals.h"

#include <fmt/format.h>

#include "model/adjoint/transposed.h"
#include "model/impressed.h"
#include "model/model.h"
#include "scene/dispersion.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class Clearance {
 public:
  Clearance(const Model& model, int design) : model_(model), design_(design) {
    for (int c = 0; c < 3; ++c) {
      for (int a = 0; a < 3; ++a) {
        indices_[c][a] = designed_indices(model.geometry, design, component_of(kElectric, c), a);
      }
    }
  }

  void check() const {
    for (const PlacedModes& placed : model_.modes) check_plane(placed);
    for (const Current& current : model_.sources.currents) {
      if (!is_wave(current.source)) continue;
      const auto& [x, y, z] = current.profiles;
      check_box(current.component, {x.indices(), y.indices(), z.indices()},
                model_.sources.paths[current.source]);
    }
    for (const DenseCurrent& current : model_.sources.dense) {
      if (!is_wave(current.source)) continue;
      for (const DensePoint& point : current.points) {
        check_value(current.component, point.index, model_.sources.paths[current.source]);
      }
    }
    for (const LumpedGroup& group : model_.lumped.groups) {
      for (const auto& [edge, change] : group.deposits) {
        check_value(component_of(kElectric, edge.axis), edge.index,
                    fmt::to_string(fmt::join(group.paths, ", ")));
      }
    }
  }

 private:
  // A wave's currents follow from the medium at its plane.
  [[nodiscard]] bool is_wave(int source) const {
    const std::vector<Source>& sources = model_.spec().sources;
    return sources.empty() || !is_impressed(sources[source]);
  }

  void check_plane(const PlacedModes& placed) const {
    for (int along = 0; along < 2; ++along) {
      const Component component = placed.plane.transverse(kElectric, along);
      std::array<IndexRange, 3> box;
      for (int a = 0; a < 3; ++a) box[a] = placed.plane.indices(model_.grid(), component, a);
      // The cells on both sides of its line hold its H and its normal E.
      box[placed.plane.normal] = {placed.plane.node - 1, placed.plane.node + 2};
      check_box(component, box, placed.path);
    }
  }

  void check_value(Component component, const YeeIndex& at, const std::string& path) const {
    check_box(component, {{{at[0], at[0] + 1}, {at[1], at[1] + 1}, {at[2], at[2] + 1}}}, path);
  }

  void check_box(Component component, const std::array<IndexRange, 3>& box,
                 const std::string& path) const {
    if (field_of(component) == kMagnetic) return;
    for (int a = 0; a < 3; ++a) {
      const std::vector<int>& own = indices_[axis_of(component)][a];
      const auto first = std::ranges::lower_bound(own, box[a].begin);
      if (first == own.end() || *first >= box[a].end) return;
    }
    throw InputError(path, fmt::format("it would change with the density of {}, and that cannot be "
                                       "differentiated; keep it two cells clear",
                                       item_path("designs", design_)));
  }

  const Model& model_;
  int design_;
  std::array<std::array<std::vector<int>, 3>, 3> indices_;  // by component of E, and axis
};

}  // namespace

void check_differentiable(const Model& model) {
  const SceneSpec& scene = model.spec();
  if (scene.designs.empty()) throw InputError("designs", "a gradient needs at least one");
  if (scene.optimization.goals.empty()) {
    throw InputError("optimization.goals", "a gradient needs at least one");
  }
  const auto refuse = [](const std::string& path, const char* what) {
    throw InputError(path, fmt::format("{} cannot be differentiated", what));
  };
  for (const Substance& substance : model.geometry.substances()) {
    const std::string path = member_path("materials", substance.name);
    if (is_nonlinear(substance.material)) refuse(path, "a nonlinear material");
    if (substance.material.modulation) refuse(path, "a modulated material");
    if (has_off_diagonal(substance.material)) refuse(path, "a full tensor");
  }
  if (!scene.circuits.empty()) refuse("circuits[0]", "a circuit, which need not be reciprocal,");
  if (!scene.networks.empty()) refuse("networks[0]", "a network, which need not be reciprocal,");
}

void check_clear_of_designs(const Model& model) {
  if (!model.is_driven()) throw InputError("sources", "a gradient needs a source or a port");
  for (int design = 0; design < std::ssize(model.spec().designs); ++design) {
    Clearance(model, design).check();
  }
}

}  // namespace yeescope
