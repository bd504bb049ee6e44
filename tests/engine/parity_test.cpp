// The answer must not depend on the cut or the schedule, bit for bit.
#include "engine/solve.h"
#include "support/contents.h"
#include "support/jittered_device.h"
#include "support/random_scene.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

PlanOptions split_on(int shards) { return {.shards = shards, .schedule = Schedule::split}; }

std::vector<PlanOptions> every_schedule(const PlanOptions& base) {
  std::vector<PlanOptions> all(4, base);
  all[0].schedule = Schedule::split;
  all[1].schedule = Schedule::fused;
  all[1].steps_per_sweep = 1;
  all[2].steps_per_sweep = 2;
  all[3].steps_per_sweep = 1 + base.shards % 2;
  all[3].ring = true;
  return all;
}

std::string label(unsigned seed, const Plan& plan) {
  const PlanConfig& config = plan.config();
  return testing::PrintToString(std::tuple("seed", seed, "shards", config.shards.size(),
                                           kScheduleNames[static_cast<int>(config.schedule)],
                                           config.steps_per_sweep, "ring", config.ring));
}

class Parity : public OnDevice {
 protected:
  void expect_same(unsigned seed, const std::array<int, 3>& cells,
                   const std::vector<PlanOptions>& cuts, bool jitter = false) {
    const SceneSpec scene = random_scene(seed, cells);
    const Result reference = solve(scene, split_on(1));
    const Contents expected = contents_of(reference);
    ASSERT_GT(reference.summary().energy_ratio, 0);
    for (const PlanOptions& cut : cuts) {
      // To save time, the three kinds of sweep take turns to sit out.
      std::vector<PlanOptions> schedules = every_schedule(cut);
      schedules.erase(schedules.begin() + 1 + (seed + cut.shards) % 3);
      for (const PlanOptions& options : schedules) {
        const Plan made = plan(scene, options);
        const Result result =
            run_on(jitter ? jittered_devices(seed) : open_device, made, new_path(), {});
        EXPECT_TRUE(same_bits(expected, contents_of(result))) << label(seed, made);
        EXPECT_EQ(result.summary().energy_ratio, reference.summary().energy_ratio)
            << label(seed, made);
      }
    }
  }
};

TEST_P(Parity, HoldsOnOneTwoThreeAndSevenShards) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const std::array cells{14 + static_cast<int>(seed % 4), 5 + static_cast<int>(seed % 5),
                           3 + static_cast<int>(seed * 7 % 36)};
    expect_same(seed, cells, {{.shards = 1}, {.shards = 2}, {.shards = 3}, {.shards = 7}});
  }
}

TEST_P(Parity, HoldsWithPoisonedHalosAndRandomDelays) {
  for (unsigned seed = 20; seed < 26; ++seed) {
    expect_same(seed, {15, 6, 11}, {{.shards = 1}, {.shards = 2}, {.shards = 3}, {.shards = 7}},
                true);
  }
}

TEST_P(Parity, HoldsOnUnevenSlabsWithoutOverlapAndOnOtherThreads) {
  for (unsigned seed = 30; seed < 33; ++seed) {
    expect_same(seed, {16, 24, 40},
                {{.slabs = {2, 11, 3}}, {.shards = 3, .overlap = false}, {.threads = 3}});
  }
}

// These are wider than a GPU tile, and end their rows at every place in a pack.
TEST_P(Parity, HoldsAcrossTiles) {
  const unsigned scenes = on_gpu() ? 10 : 3;
  for (unsigned seed = 40; seed < 40 + scenes; ++seed) {
    expect_same(seed, {6, 37 + static_cast<int>(seed % 3), 257 + static_cast<int>(seed % 8)},
                {{.shards = 1}, {.shards = 2}});
  }
}

TEST_P(Parity, HoldsWhereAPeriodicAxisIsOneCellWide) {
  const auto with_period = [](unsigned seed, int axis) {
    SceneSpec scene = random_scene(seed, {6, axis == 1 ? 1 : 9, axis == 2 ? 1 : 9});
    Boundaries& faces = scene.boundaries;
    (axis == 1 ? faces.y_low : faces.z_low) =
        (axis == 1 ? faces.y_high : faces.z_high) = {BoundaryType::periodic};
    scene.objects.pop_back();
    return scene;
  };
  for (const int axis : {1, 2}) {
    const SceneSpec scene = with_period(axis, axis);
    const Contents expected = contents_of(solve(scene, split_on(1)));
    for (const PlanOptions& options : every_schedule({.shards = 3})) {
      EXPECT_TRUE(same_bits(expected, contents_of(solve(scene, options)))) << axis;
    }
  }
}

TEST_P(Parity, HoldsOnSlabsOfOneCell) {
  for (const unsigned seed : {0, 1, 2}) {
    const SceneSpec scene = random_scene(seed, {5, 6, 7});
    const Contents expected = contents_of(solve(scene, split_on(1)));
    for (const Schedule schedule : {Schedule::split, Schedule::fused}) {
      EXPECT_TRUE(
          same_bits(expected, contents_of(solve(scene, {.shards = 5, .schedule = schedule}))));
    }
  }
}

TEST_P(Parity, DecayEndsAtTheSameStep) {
  SceneSpec scene = dipole_scene(14);
  scene.boundaries.fallback.layers = 5;
  scene.monitors = {{"emitted", EmissionMonitor{"dipole"}}};
  const Result reference = solve(scene, split_on(1));
  ASSERT_EQ(reference.summary().ended_by, Ending::decay);
  for (const PlanOptions& options : every_schedule({.shards = 3})) {
    const Result result = solve(scene, options);
    EXPECT_EQ(result.summary().steps, reference.summary().steps);
    EXPECT_TRUE(same_bits(contents_of(reference), contents_of(result)));
  }
}

TEST_P(Parity, AgreesWithTheCpuInFloat64ToRounding) {
  for (const unsigned seed : {0, 1, 2}) {
    SceneSpec scene = random_scene(seed, {9, 10, 13});
    const Contents single = contents_of(solve(scene));
    scene.run.precision = Precision::float64;
    const Contents exact = contents_of(solve_on_cpu(scene));
    const Contents twice = contents_of(solve(scene));
    for (const char* name : {"last_step.Ex.0", "last_step.Ez.0", "last_step.Hy.0"}) {
      EXPECT_LT(relative_difference(exact.at(name), single.at(name)), 1e-5) << name;
    }
    for (const auto& [name, values] : exact) {
      EXPECT_LT(relative_difference(values, twice.at(name)), 1e-10) << name;
    }
  }
}

// Complex fields take a source's phase as it is, so they also check the shifted waveform.
TEST_P(Parity, TwoFieldSetsGiveTheSameSpectraAsOne) {
  SceneSpec scene = dipole_scene(8);
  scene.boundaries = {.fallback = {BoundaryType::cpml, 6}, .x = Boundary{BoundaryType::periodic}};
  scene.sources[0].phase = 50;
  scene.monitors = {
      {"probe", ProbeMonitor{{0.01, 0.02, 0.013}, {Component::ez}}},
      {"line", FieldsMonitor{Vec3{-0.04, 0.02, 0}, Vec3{0.04, 0.02, 0}, {Component::hx}}}};
  scene.run = {.decay = 1e-11};
  const Contents real = contents_of(solve(scene));
  const auto model = std::make_shared<const Model>(Scene(scene), ModelOptions{.field_sets = 2});
  std::optional<Contents> first;
  for (const PlanOptions& options : every_schedule({.devices = {GetParam()}, .shards = 2})) {
    const Plan made(std::make_shared<const PlanData>(make_plan(model, options, Machine::detect())));
    const Contents complex = contents_of(run(made, new_path()));
    if (!first) first = complex;
    EXPECT_TRUE(same_bits(*first, complex));
    for (const auto& [name, values] : real) {
      EXPECT_LT(relative_difference(values, complex.at(name)), 1e-3) << name;
    }
  }
}

YEE_ON_EVERY_DEVICE(Parity);

}  // namespace
}  // namespace yeescope::test
