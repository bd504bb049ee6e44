#include "engine/array_layout.h"

#include "analysis/spectra.h"
#include "analysis/tables.h"
#include "engine/result_parts.h"
#include "scene/references.h"

namespace yeescope {
namespace {

template <class FirstPoint>
DatasetInfo describe_dataset(const PlanData& plan, std::string name, std::string unit,
                             const Coordinates& lattice, const FirstPoint& first_point) {
  DatasetInfo dataset{std::move(name), std::move(unit), ""};
  for (int a = 0; a < 3; ++a) dataset.shape[a] = static_cast<int>(lattice[a].size());
  for (const ResultPart& part : result_parts(plan)) dataset.x_starts.push_back(first_point(part));
  dataset.x_starts.push_back(dataset.shape[0]);
  return dataset;
}

}  // namespace

Coordinates yee_lattice(const Grid& grid, Component component) {
  Coordinates lattice;
  for (int a = 0; a < 3; ++a) {
    const Stagger stagger = stagger_of(component, a);
    for (int n = 0; n < grid[a].count(stagger); ++n) {
      lattice[a].push_back(grid[a].position(stagger, n));
    }
  }
  return lattice;
}

ArrayInfo describe_array(const PlanData& plan, const CompiledMonitor& monitor, Index steps) {
  ArrayInfo array{stored_name_of(*plan.model, monitor)};
  const auto add = [&](const Patch& patch, const std::string& name, const std::string& unit) {
    array.datasets.push_back(describe_dataset(
        plan, name, unit, patch.coordinates,
        [&](const ResultPart& part) { return points_in(patch, part.cells).begin; }));
  };
  const auto add_fields = [&](std::initializer_list<std::string> suffixes,
                              const std::string& times = "") {
    for (const Patch& patch : monitor.patches) {
      for (const std::string& suffix : suffixes) {
        add(patch, name_of(patch.component) + suffix, unit_name(field_of(patch.component)) + times);
      }
    }
  };
  if (std::holds_alternative<PhasorArray>(monitor.output)) {
    array.frames = {"frequency", "Hz", plan.model->monitors.bands[monitor.band]};
    add_fields({"_re", "_im"}, spectra_of(*plan.model) == Spectra::fourier ? " s" : "");
  } else if (std::holds_alternative<SnapshotArray>(monitor.output) && steps >= monitor.every) {
    array.frames = {"time", "s"};
    for (Index step = monitor.every; step <= steps; step += monitor.every) {
      array.frames.values.push_back(static_cast<double>(step) * plan.config.time_step);
    }
    add_fields({""});
  } else if (std::holds_alternative<MaterialArray>(monitor.output)) {
    array.frames = {"frame", "1", {0}};
    for (const std::string name : {"permittivity_", "permeability_", "conductivity_"}) {
      for (const char axis : kAxisNames) {
        add(monitor.patches[0], name + axis, name == "conductivity_" ? "S/m" : "1");
      }
    }
    add(monitor.patches[0], "metal", "1");
  }
  return array;
}

ArrayInfo describe_last_step(const PlanData& plan) {
  ArrayInfo array{.name = std::string(kLastStepArray), .frames = {"field_set", "1"}};
  for (int set = 0; set < plan.model->field_sets; ++set) array.frames.values.push_back(set);
  for (const Component component : kAllComponents) {
    // A cell goes with its low node, and so its image with its high one.
    const auto first_point = [&](const ResultPart& part) {
      return part.cells.begin +
             (part.is_image && stagger_of(component, 0) == Stagger::node ? 1 : 0);
    };
    array.datasets.push_back(
        describe_dataset(plan, name_of(component), unit_name(field_of(component)),
                         yee_lattice(plan.model->grid(), component), first_point));
    array.datasets.back().lattice = array.datasets.back().name + "_";
  }
  return array;
}

}  // namespace yeescope
