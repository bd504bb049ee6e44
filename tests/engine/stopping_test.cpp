#include "support/solving.h"

namespace yeescope::test {
namespace {

class Stopping : public OnDevice {
 protected:
  static SceneSpec small_scene(const RunSpec& run) {
    SceneSpec scene = dipole_scene(8);
    scene.boundaries.fallback.layers = 6;
    scene.monitors = {{"trace", TimeProbeMonitor{{0.01, 0, 0}}},
                      {"probe", ProbeMonitor{{0.01, 0, 0}}}};
    scene.run = run;
    return scene;
  }
};

TEST_P(Stopping, EndsAfterExactlyTheStepsAskedFor) {
  const Result result = solve(small_scene({.steps = 37, .time = 1}));
  EXPECT_EQ(result.summary().ended_by, Ending::steps);
  EXPECT_EQ(result.summary().steps, 37);
  EXPECT_EQ(result.table("trace")["time"].size(), 37);
  EXPECT_THAT(result.summary().warnings, Contains(HasSubstr("ended before the waveform")));
}

TEST_P(Stopping, WarnsOfATurnThatIsTooShortThoughAllTogetherAreNot) {
  SceneSpec scene = small_scene({.steps = 40});
  scene.sources.clear();
  scene.ports = {{"a", LumpedPort{{-0.02, 0, 0}, {-0.02, 0, 0.01}, {0, 0, 1}}},
                 {"b", LumpedPort{{0.02, 0, 0}, {0.02, 0, 0.01}, {0, 0, 1}}}};
  scene.monitors = {{"film", SnapshotsMonitor{.every = 50}}};
  const Summary summary = solve(scene).summary();
  EXPECT_EQ(summary.steps, 80);
  EXPECT_THAT(summary.warnings, Contains(HasSubstr("ended before the first frame")));
}

TEST_P(Stopping, EndsAtTheFirstStepThatReachesTheTime) {
  const Summary summary = solve(small_scene({.steps = 1000, .time = 1e-9})).summary();
  EXPECT_EQ(summary.ended_by, Ending::time);
  EXPECT_EQ(summary.steps, std::ceil(1e-9 / summary.time_step));
}

TEST_P(Stopping, EndsByDecayAtTheRateOfTheLoss) {
  SceneSpec scene = dipole_scene(20);
  scene.boundaries.fallback = {BoundaryType::pec};
  scene.materials["damp"] = {.conductivity = {0.005, 0.005, 0.005}};
  scene.background = "damp";
  const Summary usual = solve(scene).summary();
  scene.run = {.steps = 100'000, .decay = 1e-12};
  const Summary deeper = solve(scene).summary();
  EXPECT_EQ(usual.ended_by, Ending::decay);
  EXPECT_EQ(deeper.ended_by, Ending::decay);
  EXPECT_LE(usual.energy_ratio, 1e-6);
  EXPECT_LE(deeper.energy_ratio, 1e-12);
  // In a filled cavity, every mode's energy falls at the rate σ / ε.
  const double between = static_cast<double>(deeper.steps - usual.steps) * usual.time_step;
  EXPECT_NEAR(std::log(usual.energy_ratio / deeper.energy_ratio) / between * 8.8541878e-12 / 0.005,
              1, 0.01);
  EXPECT_THAT(usual.warnings, testing::IsEmpty());
}

TEST_P(Stopping, ALosslessCavityKeepsItsEnergyAndEndsAtTheLimit) {
  SceneSpec scene = dipole_scene(16);
  scene.boundaries = {.fallback = {BoundaryType::pec}, .y_high = Boundary{BoundaryType::pmc}};
  scene.materials["filling"] = {.permittivity = {3, 2, 4}, .permeability = {1, 2, 1}};
  scene.objects = {{.shape = Sphere{{0.02, 0, 0}, 0.05}, .material = "filling"}};
  std::vector<double> ratios;
  const auto note = [&](const Progress& progress) {
    if (progress.steps > 1000) ratios.push_back(progress.energy_ratio);
    return true;
  };
  const Summary summary = run(plan(scene), new_path(), {.on_progress = note}).summary();
  EXPECT_EQ(summary.ended_by, Ending::limit);
  EXPECT_THAT(summary.warnings, Contains(HasSubstr("not converged")));
  // E and H are half a step apart, which alone makes the sum ripple by ω Δt / 2.
  EXPECT_LT(std::ranges::max(ratios) / std::ranges::min(ratios), 1.15);
}

TEST_P(Stopping, TheCallerCanEndARunAndKeepItsResult) {
  const auto twice = [calls = 0](const Progress& /*progress*/) mutable { return ++calls < 2; };
  const Result result = run(plan(small_scene({})), new_path(), {.on_progress = twice});
  EXPECT_EQ(result.summary().ended_by, Ending::signal);
  EXPECT_EQ(result.table("trace")["Ez"].size(), result.summary().steps);
}

TEST_P(Stopping, DivergenceNamesTheStepPlaceAndMaterial) {
  // Only the pocket is fast enough to be unstable at this time step.
  SceneSpec scene = small_scene({.steps = 5000, .courant = 1.3});
  scene.materials = {{"slow", {.permittivity = {4, 4, 4}}}, {"air", {}}};
  scene.background = "slow";
  scene.objects = {{.shape = Box{{0.005, 0.005, 0.005}, {0.035, 0.035, 0.035}}, .material = "air"}};
  const Summary summary = solve(scene, {.shards = 2}).summary();
  EXPECT_EQ(summary.ended_by, Ending::divergence);
  EXPECT_LT(summary.steps, 500);
  EXPECT_THAT(summary.divergence, AllOf(HasSubstr("step " + std::to_string(summary.steps)),
                                        HasSubstr("at (0.0"), HasSubstr("\"air\"")));
}

YEE_ON_EVERY_DEVICE(Stopping);

}  // namespace
}  // namespace yeescope::test
