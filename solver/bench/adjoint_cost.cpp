#include "bench/adjoint_cost.h"

#include <algorithm>
#include <cmath>

#include "bench/box_scene.h"
#include "bench/timing.h"

namespace yeescope::bench {
namespace {

// A dipole below a lossy design, and the power through a plane above it at four frequencies.
SceneSpec design_scene(const AdjointCase& which, int cells) {
  constexpr int kLayers = 10;
  BoxScene box({cells, cells, cells}, {kLayers, kLayers, kLayers}, 0);
  const auto& [x, y, z] = which.sides;
  Design design{"design",
                box.inside((1 - x) / 2, (1 - y) / 2, (1 - z) / 2),
                box.inside((1 + x) / 2, (1 + y) / 2, (1 + z) / 2),
                {"vacuum", "dielectric"}};
  for (int a = 0; a < 3; ++a) {
    design.pixels[a] = std::max(1L, std::lround(which.sides[a] * cells / 2));
  }
  SceneSpec spec = box.spec;
  spec.designs = {design};
  spec.materials["dielectric"] = {.permittivity = {4, 4, 4}, .conductivity = {0.05, 0.05, 0.05}};
  spec.sources[0].type = DipoleSource{box.inside(0.5, 0.5, 0.1), {1, 0, 0}};
  spec.monitors = {{"above", FluxMonitor{box.inside(0.2, 0.2, 0.9), box.inside(0.8, 0.8, 0.9)}}};
  spec.optimization.goals = {{.type = FluxGoal{"above"}}};
  spec.run = {};
  return spec;
}

Summary median_evaluation(DesignProblem& problem, int repeats) {
  std::vector<Summary> runs(repeats);
  for (Summary& run : runs) run = problem.evaluate(problem.density()).summary;
  return median_of(std::move(runs));
}

}  // namespace

std::span<const AdjointCase> adjoint_cases() {
  static constexpr std::array kCases{AdjointCase{"layer", {0.7, 0.7, 0.06}},
                                     AdjointCase{"block", {0.6, 0.6, 0.6}}};
  return kCases;
}

AdjointCost time_adjoint(const AdjointCase& which, int cells, const PlanOptions& options,
                         const Machine& machine, int repeats) {
  SceneSpec spec = design_scene(which, cells);
  AdjointCost cost;
  cost.forward = median_run(Plan(Scene(spec), options, machine), repeats);
  PlanOptions changed{.devices = options.devices,
                      .shards = options.shards,
                      .schedule = Schedule::split,
                      .threads = options.threads};
  cost.split = median_run(Plan(Scene(spec), changed, machine), repeats);
  changed = options;
  changed.gradients = true;
  for (const AdjointMethod method : {AdjointMethod::frequency, AdjointMethod::exact}) {
    spec.optimization.method = method;
    DesignProblem problem(Plan(Scene(spec), changed, machine));
    (method == AdjointMethod::exact ? cost.exact : cost.frequency) =
        median_evaluation(problem, repeats);
    cost.tape = problem.config();
  }
  return cost;
}

}  // namespace yeescope::bench
