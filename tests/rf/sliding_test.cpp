// Every kind of part is slid through a cut, and the bits must not change.
#include "engine/solve.h"
#include "rf/lines.h"
#include "support/contents.h"
#include "support/jittered_device.h"
#include "support/rf_board.h"

namespace yeescope::test {
namespace {

class Sliding : public OnDevice {
 protected:
  SceneSpec board(double x) { return rf_board(x, folder()); }

  void expect_parity(const SceneSpec& scene, const std::vector<PlanOptions>& cuts) {
    const Contents expected = contents_of(solve(scene, {.shards = 1, .schedule = Schedule::split}));
    for (const PlanOptions& cut : cuts) {
      EXPECT_TRUE(same_bits(expected, contents_of(solve(scene, cut))));
    }
  }

  // In the first turn, at its end and in the second.
  void expect_resumable(const SceneSpec& scene) {
    const Result whole = solve(scene);
    for (const int stop : {20, 90, 120}) {
      const Result stopped =
          run(plan(scene, {.shards = 3, .steps_per_sweep = 2}), new_path(),
              {.on_progress = [=](const Progress& now) { return now.steps < stop; },
               .checkpoints = {.on_stop = true}});
      if (stop >= whole.summary().steps) return;
      ASSERT_EQ(stopped.summary().ended_by, Ending::signal);
      const Plan rest(Checkpoint(stopped.folder()).scene(), {.devices = {GetParam()}, .shards = 2});
      EXPECT_TRUE(same_bits(contents_of(whole), contents_of(resume(rest, stopped.folder()))));
    }
  }
};

TEST_P(Sliding, ThroughACutOneCellAtATime) {
  for (int x = 1; x <= 8; ++x) {
    SCOPED_TRACE(x);
    SceneSpec scene = board(x);
    scene.run.precision = x % 3 == 0 ? Precision::float64 : Precision::float32;
    expect_parity(
        scene,
        {{.slabs = {7, 7}, .schedule = Schedule::split},
         {.slabs = {7, 7}, .steps_per_sweep = 2},
         {.slabs = {7, 7}, .schedule = Schedule::fused, .steps_per_sweep = 1, .ring = x % 2 == 0}});
  }
}

TEST_P(Sliding, OverManyShardsAndRoundAPeriod) {
  SceneSpec scene = board(0);
  scene.boundaries.x = Boundary{BoundaryType::periodic};
  expect_parity(scene, {{.shards = 1, .steps_per_sweep = 2},
                        {.shards = 7, .steps_per_sweep = 2},
                        {.shards = 14, .steps_per_sweep = 1}});
  scene = board(4);
  scene.boundaries.x = Boundary{.type = BoundaryType::bloch, .k = 70};
  expect_parity(scene, {{.shards = 5, .schedule = Schedule::fused}});
}

TEST_P(Sliding, WithPoisonedHalosAndRandomDelays) {
  const SceneSpec scene = board(4);
  const Contents expected = contents_of(solve(scene));
  for (const auto& [schedule, steps] :
       {std::pair{Schedule::split, 1}, {Schedule::fused, 1}, {Schedule::fused, 2}}) {
    const Plan cut = plan(scene, {.shards = 7, .schedule = schedule, .steps_per_sweep = steps});
    EXPECT_TRUE(same_bits(expected, contents_of(run_on(jittered_devices(1), cut, new_path(), {}))));
  }
}

TEST_P(Sliding, ThroughACheckpointInAnyTurn) { expect_resumable(board(4)); }

TEST_P(Sliding, WithACircuitThatDrivesAndSwitches) {
  SceneSpec scene = board(5);
  scene.circuits[0] = {.name = "drive",
                       .file = saved(folder() / "drive.cir", R"(* a charged capacitor, and a pulse
C1 a 0 1p IC=2
V1 s 0 PULSE(0 1 10p 20p 20p 30p)
S1 a b s 0 relay
R1 s b 30
.model relay SW(VT=0.5 RON=2 ROFF=1e6)
)"),
                       .ports = {{"c1", "a"}, {"c2", "b"}}};
  EXPECT_GT(std::ranges::max(solve(scene).table("drive_time")["i(s1)"]), 1e-3);
  expect_parity(scene, {{.shards = 4}});
  expect_resumable(scene);
}

TEST_P(Sliding, SendsOnlySamplesAndSaysWhoOwnsWhat) {
  SceneSpec scene = board(5);
  scene.wires.clear();
  scene.monitors.clear();
  scene.loads.clear();
  const PlanConfig config = plan(scene, {.slabs = {7, 7}}).config();
  const auto circuit = std::ranges::find_if(config.coupled, [](const CoupledGroup& group) {
    return group.parts.back() == "circuits[0]";
  });
  ASSERT_NE(circuit, config.coupled.end());
  EXPECT_THAT(circuit->shards, testing::ElementsAre(0, 1));
  EXPECT_EQ(circuit->owner, 1);
  // A sum for each plane of a gap: four of the wide port, and two each of the other three groups.
  EXPECT_EQ(config.terminal_bytes, 10 * 8);
  EXPECT_EQ(plan(scene, {.slabs = {2, 12}}).config().terminal_bytes, 0);
}

YEE_ON_EVERY_DEVICE(Sliding);

}  // namespace
}  // namespace yeescope::test
