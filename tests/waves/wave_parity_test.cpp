// Waves need clear faces and planes, which the random scenes of the other parity tests lack.
#include "engine/solve.h"
#include "support/contents.h"
#include "support/jittered_device.h"
#include "waves/wave_scenes.h"

namespace yeescope::test {
namespace {

class WaveParity : public OnDevice {};

TEST_P(WaveParity, HoldsOnAnyCutAndSchedule) {
  unsigned seed = 0;
  for (const SceneSpec& scene : driven_scenes()) {
    SCOPED_TRACE(++seed);
    const Result reference = solve(scene, {.shards = 1, .schedule = Schedule::split});
    ASSERT_GT(largest_magnitude(reference.table("point"), {"Ex", "Ey", "Ez"}), 0.1);
    for (const PlanOptions& options :
         {PlanOptions{.shards = 5, .schedule = Schedule::split},
          PlanOptions{.shards = 3, .schedule = Schedule::fused},
          PlanOptions{.shards = 2, .schedule = Schedule::fused, .steps_per_sweep = 2}}) {
      const Result cut = run_on(jittered_devices(seed), plan(scene, options), new_path(), {});
      EXPECT_TRUE(same_bits(contents_of(reference), contents_of(cut)));
    }
  }
}

TEST_P(WaveParity, HoldsThroughACheckpointInMidPulse) {
  const RunOptions stopping{.on_progress = [](const Progress& done) { return done.steps < 40; },
                            .checkpoints = {.on_stop = true}};
  for (const SceneSpec& scene : driven_scenes()) {
    const Result stopped =
        run(plan(scene, {.shards = 2, .schedule = Schedule::fused}), new_path(), stopping);
    ASSERT_EQ(stopped.summary().ended_by, Ending::signal);
    const Result resumed = resume(plan(scene, {.shards = 3}), stopped.folder());
    EXPECT_TRUE(same_bits(contents_of(solve(scene)), contents_of(resumed)));
  }
}

YEE_ON_EVERY_DEVICE(WaveParity);

}  // namespace
}  // namespace yeescope::test
