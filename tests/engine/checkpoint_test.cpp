// A run that is stopped and resumed must equal one that never was, bit for bit.
#include <fstream>

#include "results/checkpoint_index.h"
#include "support/contents.h"
#include "support/random_boundaries.h"
#include "support/random_scene.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Checkpoints : public OnDevice {
 protected:
  static RunOptions stopping_after(std::int64_t steps) {
    return {.on_progress = [steps](const Progress& progress) { return progress.steps < steps; },
            .checkpoints = {.on_stop = true}};
  }

  static Result go_on(const std::filesystem::path& result, PlanOptions options,
                      const Extension& extension = {}, const RunOptions& run = {}) {
    options.devices = {GetParam()};
    return resume(Plan(Checkpoint(result).scene(extension), options), result, run);
  }

  std::filesystem::path finished(const SceneSpec& scene, const PlanOptions& options = {}) {
    return run(plan(scene, options), new_path(), {.checkpoints = {.keep = true}}).folder();
  }

  static void expect_equal(const Result& expected, const Result& resumed) {
    EXPECT_TRUE(same_bits(contents_of(expected), contents_of(resumed)));
    EXPECT_EQ(resumed.summary().steps, expected.summary().steps);
    EXPECT_EQ(resumed.summary().ended_by, expected.summary().ended_by);
    EXPECT_EQ(resumed.summary().energy_ratio, expected.summary().energy_ratio);
  }

  static SceneSpec small_dipole() {
    SceneSpec scene = dipole_scene(6);
    scene.boundaries.fallback.layers = 4;
    scene.monitors = {{"emitted", EmissionMonitor{"dipole"}},
                      {"plane", FieldsMonitor{Vec3{-0.03, -0.03, 0}, Vec3{0.03, 0.03, 0}}}};
    return scene;
  }
};

TEST_P(Checkpoints, ResumeOnOtherShardsAndSchedules) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    SceneSpec scene = random_scene(seed, {8, 5, 5 + static_cast<int>(seed)});
    scene.run.steps = 230;
    const auto cut = [&](unsigned turn) {
      const int shards = 1 + static_cast<int>((seed + turn) % 3);
      if ((seed / 2 + turn) % 2 == 0) {
        return PlanOptions{.shards = shards, .schedule = Schedule::split};
      }
      return PlanOptions{.shards = shards,
                         .schedule = Schedule::fused,
                         .steps_per_sweep = 1 + static_cast<int>(seed % 2),
                         .ring = seed >= 6};
    };
    const Result stopped = run(plan(scene, cut(0)), new_path(), stopping_after(90));
    ASSERT_EQ(stopped.summary().ended_by, Ending::signal);
    ASSERT_TRUE(stopped.has_checkpoint());
    const Result resumed = go_on(stopped.folder(), cut(1));
    EXPECT_EQ(resumed.summary().resumed_at, stopped.summary().steps);
    EXPECT_FALSE(resumed.has_checkpoint());
    expect_equal(solve(scene), resumed);
  }
}

TEST_P(Checkpoints, ResumeAcrossBlochSeamsAndPlanesOfSymmetry) {
  for (SceneSpec scene : {random_bloch_scene(0, {5, 5, 6}), random_bloch_scene(6, {5, 4, 7}),
                          random_bloch_scene(10, {5, 4, 7}), random_symmetric_scene(0, {9, 6, 5}),
                          random_symmetric_scene(6, {8, 7, 6})}) {
    scene.run.steps = 130;
    const Result stopped =
        run(plan(scene, {.shards = 2, .schedule = Schedule::fused}), new_path(), stopping_after(1));
    ASSERT_TRUE(stopped.has_checkpoint());
    expect_equal(solve(scene), go_on(stopped.folder(), {.shards = 3, .schedule = Schedule::split}));
  }
}

TEST_P(Checkpoints, ExtendARunThatEndedAtAnyStep) {
  for (const unsigned seed : {0, 1, 3, 4}) {
    SceneSpec scene = random_scene(seed, {7, 5, 6});
    const Result whole = solve(scene);
    const std::int64_t steps = whole.summary().steps;
    scene.run.steps = 29 + seed;
    const auto result = finished(scene, {.shards = 2});
    go_on(result, {.shards = 3}, {.steps = 41});
    expect_equal(whole, go_on(result, {}, {.steps = steps}));
  }
}

TEST_P(Checkpoints, ExtendToADecay) {
  SceneSpec scene = small_dipole();
  const Result whole = solve(scene);
  scene.run.steps = 333;
  const auto result = finished(scene);
  EXPECT_THAT(refusal([&] { go_on(result, {}, {.steps = 300}); }), HasSubstr("is at step 333"));
  expect_equal(whole, go_on(result, {.shards = 2}, {.decay = 1e-6}));
}

TEST_P(Checkpoints, AnExtendedContinuousWaveTakesItsPhasorsAfresh) {
  SceneSpec scene = small_dipole();
  scene.frequencies = {1e9};
  scene.waveform = {ContinuousWaveform{.ramp = 1, .periods = 2}};
  scene.run.steps = 400;
  const Result whole = solve(scene);
  scene.run.steps = 200;
  const auto result = finished(scene);
  EXPECT_THAT(refusal([&] { go_on(result, {}, {.steps = 220}); }), HasSubstr("extend it to"));
  expect_equal(whole, go_on(result, {}, {.steps = 400}));
}

TEST_P(Checkpoints, AnExtendedRunKeepsItsSnapshotSpacing) {
  SceneSpec scene = small_dipole();
  scene.monitors = {{"film", SnapshotsMonitor{.fields = {Component::ez}, .stride = 3}}};
  scene.run.steps = 40;
  const auto result = finished(scene);
  const std::vector<double> before = Result(result).array("film").frames.values;
  const Result extended = go_on(result, {.shards = 2}, {.steps = 120});
  EXPECT_EQ(extended.array("film").frames.values.size(), 3 * before.size());
  expect_equal(solve(extended.scene().spec()), extended);
}

TEST_P(Checkpoints, APeriodicOneOutlivesARunThatFails) {
  const SceneSpec scene = small_dipole();
  const auto result = new_path();
  const auto fail_later = [](const Progress& progress) {
    return progress.steps < 300 ? true : throw std::runtime_error("power cut");
  };
  EXPECT_THROW(
      run(plan(scene), result, {.on_progress = fail_later, .checkpoints = {.every_seconds = 1e-9}}),
      std::runtime_error);
  EXPECT_GT(Checkpoint(result).steps(), 150);
  EXPECT_THAT(refusal([&] { run(plan(scene), result); }), HasSubstr("yeescope resume continues"));
  std::ofstream(result / "notes.txt") << "mine";
  expect_equal(solve(scene), go_on(result, {}));
  EXPECT_TRUE(std::filesystem::exists(result / "notes.txt"));
}

TEST_P(Checkpoints, AResumedRunThatIsStoppedCanBeResumedAgain) {
  const auto result = run(plan(small_dipole()), new_path(), stopping_after(1)).folder();
  const Result again =
      go_on(result, {}, {}, {.on_progress = [](const Progress&) { return false; }});
  EXPECT_EQ(Checkpoint(result).steps(), again.summary().steps);
}

TEST_P(Checkpoints, ARunOutlivesTheMovingOfItsFolder) {
  SceneSpec scene = small_dipole();
  scene.run.steps = 230;
  const auto result = run(plan(scene), new_path(), stopping_after(1)).folder();
  const auto moved = new_path();
  const auto move_away = [&](const Progress& progress) {
    if (progress.steps == 230) std::filesystem::rename(result, moved);
    return true;
  };
  EXPECT_EQ(go_on(result, {}, {}, {.on_progress = move_away}).summary().steps, 230);
  EXPECT_TRUE(Result(moved).has_checkpoint());
}

TEST_P(Checkpoints, AnotherSceneOrDamageIsRefusedAndNothingIsLost) {
  SceneSpec scene = small_dipole();
  scene.run.steps = 50;
  const auto result = finished(scene, {.shards = 2});
  const Contents before = contents_of(Result(result));
  scene.sources[0].amplitude = 2;
  EXPECT_THAT(refusal([&] { resume(plan(scene), result); }), HasSubstr("another scene"));

  const auto file = read_checkpoint_index(result).generation_in(result) / shard_state_file(1);
  const auto size = std::filesystem::file_size(file);
  const auto refused = [&] { return refusal([&] { go_on(result, {}, {.steps = 60}); }); };
  std::fstream(file).seekp(static_cast<std::streamoff>(size / 2)) << std::string(size / 4, 'x');
  EXPECT_THAT(refused(), HasSubstr("shard-0001.h5"));
  std::filesystem::resize_file(file, size / 2);
  EXPECT_THAT(refused(), HasSubstr("shard-0001.h5"));
  std::filesystem::remove(file);
  EXPECT_THAT(refused(), HasSubstr("shard-0001.h5: is missing"));
  EXPECT_TRUE(same_bits(before, contents_of(Result(result))));
  EXPECT_THAT(refusal([&] { go_on(solve(scene).folder(), {}); }), HasSubstr("kept no checkpoint"));
}

YEE_ON_EVERY_DEVICE(Checkpoints);

}  // namespace
}  // namespace yeescope::test
