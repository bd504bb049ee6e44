// What a plan promises to a program that embeds the solver.
#ifdef YEESCOPE_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <future>

#include "backend/device.h"
#include "support/allocations.h"
#include "support/contents.h"
#include "support/random_scene.h"
#include "support/rf_board.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Contract : public OnDevice {};

TEST_P(Contract, SteppingAllocatesNothing) {
  SceneSpec board = rf_board(4, folder());
  board.ports[0].excite = false;
  const SceneSpec media = random_scene(1, {8, 6, 7});
  for (auto [scene, options] :
       {std::pair{media, PlanOptions{.shards = 3, .schedule = Schedule::split}},
        {media, {.shards = 3, .ring = true}},
        {board, {.shards = 3, .steps_per_sweep = 2}}}) {
    scene.run.steps = 400;
    std::vector<long> counts;
    counts.reserve(400);
    measure(plan(scene, options), {.on_progress = [&](const Progress& /*progress*/) {
              counts.push_back(allocations_on_this_thread());
              return true;
            }});
    ASSERT_GT(counts.size(), 3);
    EXPECT_GT(counts.front(), 0);
    EXPECT_EQ(counts.front(), counts.back());
  }
}

TEST_P(Contract, ARunStaysInsideTheCallersWorkspace) {
  constexpr Index kGuard = 4096;
  const Plan made = plan(random_scene(2, {8, 6, 7}), {.shards = 2, .schedule = Schedule::fused});
  const Index size = made.workspace_size();
  const auto device = open_device(made.config().devices[0]);
  const Allocation memory = device->allocate(size + 2 * kGuard);
  const Bytes all{memory.get(), size + 2 * kGuard};
  const auto stream = device->make_stream(Priority::normal);
  stream->fill(all, std::byte{0xFF});
  stream->synchronize();

  const Result lent = run(made, new_path(), {.resources = {{memory.get() + kGuard, size}}});
  EXPECT_TRUE(same_bits(contents_of(run(made, new_path())), contents_of(lent)));
  std::vector<std::byte> after(all.size());
  stream->download(after, all);
  stream->synchronize();
  EXPECT_EQ(std::count(after.begin(), after.begin() + kGuard, std::byte{0xFF}), kGuard);
  EXPECT_EQ(std::count(after.end() - kGuard, after.end(), std::byte{0xFF}), kGuard);
  EXPECT_NE(after[kGuard], std::byte{0xFF});

  const auto refused = [&](DeviceResources resources) {
    return refusal([&] { measure(made, {.resources = {resources}}); });
  };
  EXPECT_THAT(refused({memory.get(), size - 1}), HasSubstr("the plan needs"));
  EXPECT_THAT(refused({memory.get() + 8, size}), HasSubstr("not aligned"));
  if (on_gpu()) {
    const Allocation host = device->allocate_staging(size);
    EXPECT_THAT(refused({host.get(), size}), HasSubstr("not in that device's memory"));
  }
}

TEST_P(Contract, ARunTakesTheCallersStreamAndLeavesItAlive) {
  const Plan made = plan(random_scene(4, {8, 6, 7}), {.shards = 3});
  if (!on_gpu()) {
    int not_a_stream = 0;
    EXPECT_THAT(refusal([&] { measure(made, {.resources = {{.stream = &not_a_stream}}}); }),
                HasSubstr("takes no stream"));
    return;
  }
#ifdef YEESCOPE_HAS_CUDA
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  const Result lent = run(made, new_path(), {.resources = {{.stream = stream}}});
  EXPECT_TRUE(same_bits(contents_of(run(made, new_path())), contents_of(lent)));
  EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
#endif
}

TEST_P(Contract, SeparateRunsGoOnAtTheSameTime) {
  const std::array plans{plan(random_scene(5, {8, 6, 7}), {.shards = 2}),
                         plan(random_scene(6, {9, 7, 5}), {.schedule = Schedule::fused})};
  std::vector<std::future<Contents>> running;
  running.reserve(4);
  for (int n = 0; n < 4; ++n) {
    running.push_back(std::async(std::launch::async, [&, n, path = new_path()] {
      return contents_of(run(plans[n % 2], path));
    }));
  }
  for (int n = 0; n < 4; ++n) {
    EXPECT_TRUE(same_bits(contents_of(run(plans[n % 2], new_path())), running[n].get()));
  }
}

YEE_ON_EVERY_DEVICE(Contract);

}  // namespace
}  // namespace yeescope::test
