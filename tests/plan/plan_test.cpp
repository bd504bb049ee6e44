#include "plan/machines.h"
#include "plan/plan_data.h"
#include "plan/tile_choice.h"

namespace yeescope::test {
namespace {

TEST(Planning, TakesAsManyGpusAsItCanKeepBusyOrNeeds) {
  EXPECT_EQ(chosen(cube_plan(64, {}, workstation(0)), "devices"), "cpu");
  EXPECT_EQ(chosen(cube_plan(64, {}, workstation(2)), "devices"), "cuda:0");
  EXPECT_EQ(chosen(cube_plan(400, {}, workstation(2)), "devices"), "cuda:0,cuda:1");
  EXPECT_EQ(chosen(cube_plan(400, {.shards = 1}, workstation(2)), "devices"), "cuda:0");
  EXPECT_EQ(chosen(cube_plan(200, {}, workstation(2, kGigabyte / 6)), "devices"), "cuda:0,cuda:1");
  EXPECT_EQ(chosen(cube_plan(200, {}, workstation(2, kGigabyte / 100)), "devices"), "cpu");
  Machine unlinked = workstation(2);
  unlinked.gpus[1].peers.clear();
  EXPECT_EQ(chosen(cube_plan(400, {}, unlinked), "devices"), "cuda:0");
}

TEST(Planning, TakesTheFastestScheduleThatFits) {
  const Plan roomy = cube_plan(400, {}, workstation(1));
  EXPECT_EQ(roomy.config().steps_per_sweep, 2);
  EXPECT_FALSE(roomy.config().ring);
  const Plan ring = cube_plan(400, {}, workstation(1, roomy.workspace_size() * 9 / 10));
  EXPECT_TRUE(ring.config().ring);
  EXPECT_THAT(ring.selection(),
              testing::Contains(testing::Field(&Choice::reason, HasSubstr("not fit"))));
  const Plan split = cube_plan(400, {.schedule = Schedule::split}, workstation(1));
  EXPECT_LT(ring.workspace_size(), split.workspace_size() * 12 / 10);
  const Machine tight = workstation(1, split.config().device_bytes[0]);
  EXPECT_EQ(cube_plan(400, {}, tight).config().schedule, Schedule::split);
  EXPECT_THAT(
      refusal([&] { cube_plan(400, {.devices = {"cuda:0"}, .schedule = Schedule::fused}, tight); }),
      AllOf(HasSubstr("not enough memory"), HasSubstr("fused x1 in a ring on cuda:0")));
}

TEST(Planning, FitsTilesIntoAnyCardsSharedMemory) {
  for (const int kilobytes : {64, 99, 163, 227}) {
    Machine machine = workstation(1);
    machine.gpus[0].shared_bytes = kilobytes << 10;
    const Plan plan = cube_plan(400, {.steps_per_sweep = 2}, machine);
    for (const int steps : {1, 2}) {
      const Tiling& tiling = plan.data().shards[0].tilings[steps - 1];
      EXPECT_GT(tiling.threads(), 0);
      EXPECT_LE(tiling.shared_bytes(steps), kilobytes << 10);
    }
  }
}

TEST(Planning, DealsSlabsInOrder) {
  const Plan plan = cube_plan(
      40, {.devices = {"cuda:1", "cuda:0"}, .slabs = {7, 7, 6}, .schedule = Schedule::split},
      workstation(2));
  const PlanConfig& config = plan.config();
  ASSERT_EQ(config.shards.size(), 3);
  EXPECT_EQ(config.shards[0].cells, (std::array{0, 17}));
  EXPECT_EQ(config.shards[1].cells, (std::array{17, 24}));
  EXPECT_EQ(config.shards[2].cells, (std::array{24, 40}));
  EXPECT_EQ(config.devices[config.shards[1].device].name(), "cuda:1");
  EXPECT_EQ(config.devices[config.shards[2].device].name(), "cuda:0");
  EXPECT_EQ(plan.workspace_size(0), config.shards[0].bytes + config.shards[1].bytes);
  EXPECT_NEAR(config.shards[1].halo_bytes, 4 * 40 * 40 * 4, 1024) << "two components each way";
}

TEST(Planning, SaysWhetherOverlapIsReallyActive) {
  EXPECT_TRUE(cube_plan(40, {.shards = 2}, workstation(1)).config().overlap);
  EXPECT_FALSE(cube_plan(40, {.shards = 2, .overlap = false}, workstation(1)).config().overlap);
  EXPECT_FALSE(cube_plan(40, {.shards = 1}, workstation(1)).config().overlap);
  EXPECT_FALSE(cube_plan(40, {.shards = 2}, workstation(0)).config().overlap);
}

TEST(Planning, CountsPastThirtyTwoBits) {
  const Plan plan = cube_plan(1400, {.schedule = Schedule::split}, workstation(1, 80 * kGigabyte));
  EXPECT_EQ(plan.config().cells, 2'744'000'000);
  EXPECT_GT(plan.workspace_size(), 24 * plan.config().cells);
}

TEST(Planning, RefusesImpossibleRequests) {
  Machine machine = workstation(4);
  machine.gpus[2].model = "H100";
  std::erase(machine.gpus[0].peers, 3);
  const std::vector<std::tuple<PlanOptions, const char*, const char*>> requests{
      {{.devices = {"cuda:7"}}, "--devices", "no device \"cuda:7\""},
      {{.devices = {"cuda:0", "cuda:0"}}, "--devices", "repeated"},
      {{.devices = {"cuda:0", "cuda:2"}}, "--devices", "unlike"},
      {{.devices = {"cpu", "cuda:0"}}, "--devices", "unlike"},
      {{.devices = {"cuda:0", "cuda:3"}}, "--devices", "no peer link"},
      {{.devices = {"cuda:0", "cuda:1"}, .shards = 1}, "--shards", "at least as many"},
      {{.shards = 21}, "--shards", "too few cells"},
      {{.shards = 11, .steps_per_sweep = 2}, "--steps-per-sweep", "too few cells"},
      {{.schedule = Schedule::split, .steps_per_sweep = 2}, "--steps-per-sweep", "fused"},
      {{.schedule = Schedule::split, .ring = true}, "--ring", "fused"},
      {{.slabs = {10, 9}}, "--slabs", "add up"},
      {{.transport = TransportKind::nccl}, "--transport", "mpirun"},
  };
  for (const auto& [options, place, cause] : requests) {
    EXPECT_THAT(refusal([&, given = options] { cube_plan(40, given, machine); }),
                AllOf(StartsWith(place), HasSubstr(cause)));
  }
  EXPECT_NO_THROW(cube_plan(40, {.devices = {"cuda:0", "cuda:1", "cuda:3"}}, machine))
      << "only neighbours need a link";
}

TEST(Planning, CountsAFieldsMonitorAgainstMemory) {
  SceneSpec scene = dipole_scene(200);
  scene.monitors = {{"all", FieldsMonitor{}}};
  for (int n = 1; n < 500; ++n) scene.frequencies.push_back(1e9 + n);
  EXPECT_THAT(refusal([&] { Plan(Scene(scene), {}, workstation(1)); }),
              HasSubstr("not enough memory"));
}

void expect_each_pack_owned_once(const Tiling& tiling) {
  std::vector<int> owners(Index{tiling.y.count} * tiling.z.count);
  for (int tile = 0; tile < tiling.y.tiles() * tiling.z.tiles(); ++tile) {
    const int y = tile / tiling.z.tiles();
    const int z = tile % tiling.z.tiles();
    for (int thread = 0; thread < tiling.threads(); ++thread) {
      const auto [row, pack] = tiling.place(thread);
      if (!tiling.y.owns(y, row) || !tiling.z.owns(z, pack)) continue;
      ++owners[tiling.y.index(y, row) * tiling.z.count + tiling.z.index(z, pack)];
    }
  }
  EXPECT_EQ(std::ranges::count(owners, 1), owners.size());
}

TEST(Planning, TilesOwnEveryPackOnce) {
  for (const int rows : {1, 2, 15, 64, 257, 1000}) {
    for (const int depth : {1, 5, 64, 129, 257, 512, 2049}) {
      for (const int steps : {1, 2}) {
        const Tiling tiling =
            choose_tiling({.rows = rows, .depth = depth}, 100, steps, 4, {.processors = 84});
        ASSERT_LE(tiling.threads(), kMaxTileThreads);
        ASSERT_EQ(tiling.y.count, rows);
        expect_each_pack_owned_once(tiling);
      }
    }
  }
}

}  // namespace
}  // namespace yeescope::test
