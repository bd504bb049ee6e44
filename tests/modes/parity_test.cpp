// Mode sources and monitors give the same bits on any cut and schedule, and through a checkpoint.
#include "modes/guides.h"
#include "support/contents.h"

namespace yeescope::test {
namespace {

using ModeParity = OnDevice;

TEST_P(ModeParity, HoldsOnAnyCutAndScheduleAndThroughACheckpoint) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    SCOPED_TRACE(seed);
    const SceneSpec scene = random_guide(seed);
    const Result reference = solve(scene, {.shards = 1, .schedule = Schedule::split});
    const Table middle = reference.table("4");
    ASSERT_GT(middle["forward"][0] + middle["backward"][0] + reference.table("8")["forward"][0] +
                  reference.table("0")["backward"][0],
              0.1);
    const Contents expected = contents_of(reference);
    for (const PlanOptions& cut :
         {PlanOptions{.shards = 2, .schedule = Schedule::fused, .steps_per_sweep = 2},
          PlanOptions{.shards = 7, .schedule = Schedule::split}}) {
      EXPECT_TRUE(same_bits(expected, contents_of(solve(scene, cut))));
    }
    const Result stopped = run(plan(scene, {.shards = 3, .schedule = Schedule::fused}), new_path(),
                               {.on_progress = [](const Progress& now) { return now.steps < 40; },
                                .checkpoints = {.on_stop = true}});
    ASSERT_EQ(stopped.summary().ended_by, Ending::signal);
    const Plan rest(Checkpoint(stopped.folder()).scene(), {.devices = {GetParam()}, .shards = 2});
    EXPECT_TRUE(same_bits(expected, contents_of(resume(rest, stopped.folder()))));
  }
}

YEE_ON_EVERY_DEVICE(ModeParity);

}  // namespace
}  // namespace yeescope::test
