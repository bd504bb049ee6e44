#include <future>
#include <set>
#include <thread>

#include "support/contents.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

/// Keeps what it is given, after calling `before` on each frame.
struct Keeper final : FrameConsumer {
  void start(const SceneSpec& /*scene*/, const Frame& given,
             const std::string& /*folder*/) override {
    threads.insert(std::this_thread::get_id());
    blank = given;
    before(given);
  }
  void consume(const Frame& frame) override {
    threads.insert(std::this_thread::get_id());
    before(frame);
    frames.push_back(frame);
  }
  std::vector<std::string> finish() override {
    threads.insert(std::this_thread::get_id());
    ++finishes;
    return {"finished"};
  }

  std::function<void(const Frame&)> before = [](const Frame& /*frame*/) {};
  Frame blank;
  std::vector<Frame> frames;
  std::set<std::thread::id> threads;
  int finishes = 0;
};

const FrameChannel& channel_of(const Frame& frame, const std::string& name) {
  return *std::ranges::find(frame.channels, name, &FrameChannel::name);
}

std::vector<double> part_of(const Frame& frame, const std::string& channel, const std::string& name,
                            int component) {
  const FrameArray& array =
      *std::ranges::find(channel_of(frame, channel).arrays, name, &FrameArray::name);
  std::vector<double> values;
  for (std::size_t n = component; n < array.values.size(); n += array.components) {
    values.push_back(array.values[n]);
  }
  return values;
}

class Frames : public OnDevice {
 protected:
  static SceneSpec watched_scene() {
    SceneSpec scene = dipole_scene(8);
    scene.boundaries = {.fallback = {BoundaryType::cpml, 4}, .x = Boundary{BoundaryType::periodic}};
    scene.waveform = {RickerWaveform{2e9}};
    scene.materials["glass"] = {.permittivity = {2, 3, 4}, .conductivity = {0.01, 0, 0}};
    scene.objects = {{.shape = Box{{-0.04, 0.01, -0.04}, {0.04, 0.04, 0.04}}, .material = "glass"},
                     {.shape = Box{{-0.02, -0.03, -0.02}, {0.02, -0.03, 0.02}}, .material = "pec"}};
    const Vec3 min{-0.04, -0.04, 0.013};
    const Vec3 max{0.04, 0.04, 0.013};
    scene.monitors = {{"stored", SnapshotsMonitor{.min = min, .max = max, .every = 3}},
                      {"coarse", SnapshotsMonitor{.every = 3, .stride = 3}},
                      {"spectra", FieldsMonitor{min, max}},
                      {"meshed", MaterialMonitor{min, max}},
                      {"trace", TimeProbeMonitor{{0.01, -0.02, 0.013}}}};
    scene.frames = {
        .slices = {{"cut", 2, 0.013}}, .every = 3, .volume_stride = 3, .monitors = {"spectra"}};
    scene.run.steps = 120;
    return scene;
  }

  Result watch(Keeper& keeper, RunOptions options = {}, PlanOptions planning = {}) {
    planning.frames = true;
    options.frames = &keeper;
    return run(plan(watched_scene(), planning), new_path(), options);
  }
};

TEST_P(Frames, EqualTheStoredSnapshotsAndLeaveTheResultAsItWas) {
  const Result plain = solve(watched_scene());
  for (const PlanOptions& options :
       {PlanOptions{}, PlanOptions{.shards = 3}, PlanOptions{.shards = 2, .steps_per_sweep = 2}}) {
    Keeper keeper;
    const Result result = watch(keeper, {}, options);
    EXPECT_TRUE(same_bits(contents_of(plain), contents_of(result)));
    ASSERT_EQ(keeper.frames.size(), 40);
    EXPECT_EQ(result.summary().frames, 40);
    for (const std::size_t n : {0, 17, 39}) {
      const Frame& frame = keeper.frames[n];
      EXPECT_EQ(frame.time, plain.array("stored").frames.values[n]);
      EXPECT_EQ(channel_of(frame, "cut").coordinates, plain.read("stored", "Ex").coordinates);
      for (int c = 0; c < 6; ++c) {
        const char* array = c < 3 ? "E" : "H";
        EXPECT_EQ(part_of(frame, "cut", array, c % 3),
                  plain.read("stored", kComponentNames[c], {.frame = n}).values);
        EXPECT_EQ(part_of(frame, "volume", array, c % 3),
                  plain.read("coarse", kComponentNames[c], {.frame = n}).values);
      }
    }
    const Frame& last = keeper.frames.back();
    EXPECT_LT(relative_difference(plain.read("spectra", "Hx_im", {.frame = 2}).values,
                                  part_of(last, "spectra", "H_im_2", 0)),
              1e-6);
    EXPECT_EQ(part_of(keeper.blank, "cut", "permittivity", 1),
              plain.read("meshed", "permittivity_y").values);
    EXPECT_EQ(keeper.threads.size(), 1);
    EXPECT_FALSE(keeper.threads.contains(std::this_thread::get_id()));
    EXPECT_THAT(result.summary().warnings, Contains("finished"));
  }
}

TEST_P(Frames, SnapshotsHoldWhatATimeProbeSees) {
  const Result result = solve(watched_scene(), {.shards = 3});
  const std::vector<double> trace = result.table("trace")["Ez"];
  std::vector<double> probed;
  std::vector<double> stored;
  for (std::size_t frame = 0; frame < 39; ++frame) {
    probed.push_back(trace[3 * (frame + 1)]);
    stored.push_back(result.read("stored", "Ez", {.frame = frame}).at(5, 2, 0));
  }
  EXPECT_LT(relative_difference(probed, stored), 1e-6);
}

TEST_P(Frames, TheMaterialMonitorShowsWhatWasMeshed) {
  const Result result = solve(watched_scene(), {.shards = 2});
  const auto at = [&](const char* dataset, int j) {
    return result.read("meshed", dataset).at(4, j, 0);
  };
  EXPECT_NEAR(at("permittivity_z", 7), 4, 1e-6);
  EXPECT_NEAR(at("permittivity_x", 5), 1.5, 1e-6) << "on the face";
  EXPECT_NEAR(at("conductivity_x", 8), 0.01, 1e-8);
  EXPECT_EQ(at("permittivity_x", 3), 1);
  EXPECT_EQ(at("permeability_y", 7), 1);
  EXPECT_EQ(at("metal", 1), 1);
  EXPECT_EQ(at("metal", 2), 0);
}

TEST_P(Frames, AreDroppedRatherThanHoldUpTheRunIfAsked) {
  // The consumer is stuck on its first frame until the last step has been taken.
  std::promise<void> ended;
  Keeper keeper;
  keeper.before = [done = ended.get_future().share()](const Frame& frame) {
    if (frame.step > 0) done.wait();
  };
  const auto release = [&](const Progress& progress) {
    if (progress.steps == 120) ended.set_value();
    return true;
  };
  const Summary summary = watch(keeper, {.on_progress = release, .drop_frames = true}).summary();
  EXPECT_EQ(summary.frames, 4);
  EXPECT_EQ(summary.dropped_frames, 36);
}

TEST_P(Frames, AConsumerThatCannotStartEndsTheRunBeforeItsFirstStep) {
  Keeper keeper;
  keeper.before = [](const Frame& /*frame*/) { throw InputError("script", "broken"); };
  EXPECT_EQ(refusal([&] { watch(keeper); }), "script: broken");
  EXPECT_EQ(keeper.finishes, 0);
  EXPECT_TRUE(std::filesystem::is_empty(folder()));
}

TEST_P(Frames, AConsumerThatFailsLaterIsReportedAndTheRunGoesOn) {
  Keeper keeper;
  keeper.before = [](const Frame& frame) {
    if (frame.step == 30) throw std::runtime_error("out of paper");
  };
  const Result result = watch(keeper);
  EXPECT_EQ(keeper.frames.size(), 9);
  EXPECT_EQ(keeper.finishes, 1);
  EXPECT_THAT(result.summary().warnings, Contains(HasSubstr("step 30: out of paper")));
  EXPECT_TRUE(same_bits(contents_of(solve(watched_scene())), contents_of(result)));
}

TEST_P(Frames, ByDefaultCutEachAxisAtTheFirstSource) {
  SceneSpec scene = dipole_scene(6);
  scene.run.steps = 200;
  Keeper keeper;
  measure(plan(scene, {.frames = true}), {.frames = &keeper});
  EXPECT_EQ(channel_of(keeper.blank, "slice_z").coordinates[2], std::vector{0.005});
  EXPECT_EQ(channel_of(keeper.blank, "slice_x").coordinates[1].size(), 7);
  EXPECT_EQ(channel_of(keeper.blank, "geometry").kind, FrameChannel::Kind::geometry);
  EXPECT_EQ(keeper.frames.at(0).step, 8) << "a sixth of a period of 53 steps";

  scene.frames.slices = {{.normal = 1}, {.normal = 1, .position = 0.01}};
  EXPECT_THAT(refusal([&] { plan(scene); }), StartsWith("frames.slices[1].name: "));
  scene.frames = {.monitors = {"absent"}};
  EXPECT_THAT(refusal([&] { plan(scene); }), StartsWith("frames.monitors[0]: "));
}

TEST_P(Frames, GrowRareInARunThatRingsOnUnlessTheirSpacingIsGiven) {
  SceneSpec scene = dipole_scene(4);
  scene.boundaries = {.fallback = {BoundaryType::pec}};
  scene.frequencies = {4e9, 6e9};
  scene.materials["haze"] = {.conductivity = {1e-3, 1e-3, 1e-3}};
  scene.background = "haze";
  scene.run = {.decay = 1e-8};
  Keeper usual;
  const Summary summary = measure(plan(scene, {.frames = true}), {.frames = &usual});
  const std::int64_t spacing = usual.frames.at(0).step;
  ASSERT_GT(summary.steps / spacing, 1500);
  EXPECT_LT(usual.frames.size(), 450);
  EXPECT_GT(usual.frames.back().step, 0.95 * summary.steps);
  scene.frames.every = spacing;
  Keeper all;
  measure(plan(scene, {.frames = true}), {.frames = &all});
  EXPECT_EQ(all.frames.size(), summary.steps / spacing);
}

YEE_ON_EVERY_DEVICE(Frames);

}  // namespace
}  // namespace yeescope::test
