#include "support/design_scenes.h"

#include <cmath>

namespace yeescope::test {
namespace {

Vec3 in_mm(double x, double y, double z) { return {x * 1e-3, y * 1e-3, z * 1e-3}; }

SceneSpec blank_design_scene(BoundaryType faces, int rows = 6, int cells = 5) {
  SceneSpec scene{.domain = {{}, in_mm(12, rows, cells)},
                  .grid = {.step = in_mm(1, 1, 1)},
                  .boundaries = {.fallback = {faces}},
                  .frequencies = {18e9, 24e9}};
  if (faces == BoundaryType::cpml) scene.boundaries.fallback.layers = 3;
  scene.waveform = {RickerWaveform{24e9}};
  scene.materials["ceramic"] = {.permittivity = {3, 3.5, 4}};
  scene.run = {.steps = 151, .precision = Precision::float64};
  return scene;
}

Design ceramic_design(const Vec3& min, const Vec3& max, const std::array<std::int64_t, 3>& pixels) {
  return {"lens", min, max, {"vacuum", "ceramic"}, pixels};
}

}  // namespace

SceneSpec closed_design_box() {
  SceneSpec scene = blank_design_scene(BoundaryType::pec);
  scene.designs = {ceramic_design(in_mm(2, 1, 1), in_mm(10, 5, 4), {8, 2, 2})};
  scene.sources = {{.type = DipoleSource{in_mm(6, 2.3, 2.4), {0.3, 0.5, 1}}, .amplitude = 1e-6}};
  scene.monitors = {{"near", ProbeMonitor{in_mm(4, 3.2, 1.7)}},
                    {"far", ProbeMonitor{in_mm(8, 5.4, 3.3), {Component::hx}, {21e9}}}};
  scene.optimization.goals = {
      {.type = ProbeGoal{"near", Component::ez}},
      {.type = ProbeGoal{"far", Component::hx, GoalPart::im}, .weight = 1e6}};
  return scene;
}

SceneSpec open_design_box() {
  SceneSpec scene = closed_design_box();
  scene.boundaries.fallback = {BoundaryType::cpml, 3};
  scene.grid = {.step = scene.grid.step, .y = {0, 1e-3, 1.8e-3, 3e-3, 4.1e-3, 5e-3, 6e-3}};
  scene.materials["ceramic"].conductivity = {0.4, 0.2, 0.3};
  scene.materials["damp"] = {.permittivity = {2, 2, 2}, .conductivity = {0.5, 0.5, 0.5}};
  scene.materials["resonant"] = {.poles = {{LorentzPole{1.5, 35e9, 12e9}}},
                                 .magnetic_poles = {{DebyePole{0.5, 4e-12}}}};
  scene.objects = {{"", Box{in_mm(-9, -9, -9), in_mm(30, 30, 1.6)}, "resonant"},
                   {"", Sphere{in_mm(9.6, 4, 3.5), 1.8e-3}, "damp"}};
  Design& design = scene.designs[0];
  design.min = in_mm(2.3, 1.2, 1.4);
  design.filter_radius = 1.7e-3;
  design.sharpness = 3;
  scene.monitors.push_back({"out", FluxMonitor{in_mm(8, 0, 0), in_mm(8, 6, 5)}});
  scene.monitors.push_back({"spot", FieldsMonitor{in_mm(3, 4, 3), in_mm(9, 6, 5)}});
  scene.optimization.goals.push_back({.type = FluxGoal{"out"}, .weight = 1e8});
  scene.optimization.goals.push_back(
      {.type = FieldsGoal{"spot"}, .frequencies = {24e9}, .weight = 1e-6, .target = 1e6});
  return scene;
}

SceneSpec design_between_gaps() {
  SceneSpec scene = blank_design_scene(BoundaryType::cpml);
  scene.boundaries.z_low = Boundary{BoundaryType::pec};
  scene.boundaries.y = Boundary{BoundaryType::absorber, 3};
  scene.boundaries.z_high = Boundary{BoundaryType::mur};
  scene.materials["ceramic"].conductivity = {1, 1, 1};
  scene.objects = {{"", Box{in_mm(1, 1, 2), in_mm(8, 3, 2)}, "pec"}};
  scene.designs = {ceramic_design(in_mm(3, 1, 0), in_mm(7, 4, 2), {4, 2, 1})};
  scene.wires = {{"stub", {in_mm(10, 4, 0), in_mm(10, 4, 3), in_mm(9.2, 2.6, 3.6)}, 5e-5}};
  scene.ports = {{"feed", LumpedPort{in_mm(1, 1, 0), in_mm(1, 3, 2), {0, 0, 1}}},
                 {"base", LumpedPort{in_mm(10, 4, 0), in_mm(10, 4, 1), {0, 0, -1}, 75}}};
  scene.loads = {{"", in_mm(8, 2, 0), in_mm(8, 2, 2), {0, 0, 1}, LoadForm::series, 20, 2e-10}};
  scene.monitors = {{"above", ProbeMonitor{in_mm(5, 2, 3)}}};
  scene.optimization.goals = {
      {.type = ScatteringGoal{1}},
      {.type = ScatteringGoal{2, GoalPart::im}},
      {.type = ProbeGoal{"above", Component::ex, GoalPart::re}, .in = 2, .weight = 1e-4}};
  return scene;
}

SceneSpec design_in_microstrip() {
  SceneSpec scene = blank_design_scene(BoundaryType::cpml, 7, 4);
  scene.boundaries.z_low = Boundary{BoundaryType::pec};
  scene.waveform.reset();
  scene.objects = {{"", Box{in_mm(-1, 3, 1), in_mm(13, 4, 1)}, "pec"}};
  scene.designs = {ceramic_design(in_mm(4, 2, 0), in_mm(8, 5, 1), {4, 3, 1})};
  scene.ports = {{"left", ModePort{in_mm(1, 0, 0), in_mm(1, 7, 4), {1, 0, 0}, 0, 1e-3, 50}},
                 {"right", ModePort{in_mm(11, 0, 0), in_mm(11, 7, 4), {-1, 0, 0}}}};
  scene.optimization.goals = {{.type = ScatteringGoal{1, GoalPart::re}},
                              {.type = ScatteringGoal{1}, .in = 2, .target = 0.5}};
  scene.run.steps = 420;
  return scene;
}

SceneSpec design_in_pipe() {
  SceneSpec scene = blank_design_scene(BoundaryType::pec, 12, 3);
  scene.boundaries.x = Boundary{BoundaryType::cpml, 6};
  scene.boundaries.symmetry.y = MirrorPlane::magnetic;
  scene.materials["ceramic"].conductivity = {0.5, 0.5, 0.5};
  scene.frequencies = {19e9, 21e9, 23e9};
  scene.waveform = {GaussianWaveform{21e9, 2e9}};
  scene.designs = {ceramic_design(in_mm(4, 2, 0), in_mm(8, 10, 2), {4, 4, 1})};
  scene.sources = {{.type = ModeSource{in_mm(2, 0, 0), in_mm(2, 12, 3), {1, 0, 0}}}};
  scene.monitors = {{"after", ModeMonitor{in_mm(10, 0, 0), in_mm(10, 12, 3)}},
                    {"before", ModeMonitor{in_mm(1, 0, 0), in_mm(1, 12, 3)}}};
  scene.optimization.goals = {
      {.type = ModeGoal{"after"}},
      {.type = ModeGoal{"before", 0, ModeWay::backward, GoalPart::re}, .weight = 0.3}};
  scene.run.steps = 700;
  return scene;
}

SceneSpec design_in_bloch_cell() {
  SceneSpec scene = blank_design_scene(BoundaryType::cpml, 3, 10);
  scene.boundaries.x = Boundary{.type = BoundaryType::bloch, .k = 30};
  scene.boundaries.y = Boundary{.type = BoundaryType::bloch, .k = 50};
  scene.boundaries.z = Boundary{BoundaryType::cpml, 6};
  scene.frequencies = {15e9, 17e9};
  scene.waveform = {GaussianWaveform{16e9, 2e9}};
  scene.materials["ceramic"].conductivity = {1, 1, 1};
  scene.designs = {ceramic_design(in_mm(0, 0, 4), in_mm(12, 3, 6), {6, 3, 1})};
  scene.designs[0].filter_radius = 2.5e-3;
  scene.sources = {
      {.type = PlaneWaveSource{in_mm(0, 0, 1), in_mm(12, 3, 1), {0, 0, 1}, Incidence::p}}};
  scene.monitors = {{"through", FluxMonitor{in_mm(0, 0, 8), in_mm(12, 3, 8)}},
                    {"seam", FieldsMonitor{in_mm(0, 0, 7), in_mm(4, 3, 7)}}};
  scene.optimization.goals = {{.type = FluxGoal{"through"}},
                              {.type = FieldsGoal{"seam", Component::hy}, .weight = 1e4}};
  scene.run.steps = 700;
  return scene;
}

std::vector<double> uneven_density(std::size_t pixels) {
  std::vector<double> density(pixels);
  for (std::size_t n = 0; n < pixels; ++n) {
    density[n] = 0.5 + 0.35 * std::sin(1.0 + 2.4 * static_cast<double>(n * n));
  }
  return density;
}

std::vector<double> evaluated_numbers(DesignProblem& problem) {
  Evaluation evaluation = problem.evaluate(uneven_density(problem.density().size()));
  evaluation.gradient.insert(evaluation.gradient.begin(), evaluation.objective);
  return evaluation.gradient;
}

}  // namespace yeescope::test
