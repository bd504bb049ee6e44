// These run under mpirun, on every rank at once. Rank 0 compares with a run of its own.
#include <mpi.h>

#include <cstdlib>

#ifdef YEESCOPE_HAS_NCCL
#include <cuda_runtime_api.h>

#include "transport/nccl/library.h"
#endif
#include "modes/guides.h"
#include "support/contents.h"
#include "support/design_scenes.h"
#include "support/radiating_scenes.h"
#include "support/random_scene.h"
#include "support/rf_board.h"
#include "support/room_scenes.h"
#include "support/solving.h"
#include "waves/wave_scenes.h"

namespace yeescope::test {
namespace {

struct Way {
  const char* name;
  const char* device;
  TransportKind transport;
};

/// Keeps every number of every frame.
class Film final : public FrameConsumer {
 public:
  void start(const SceneSpec& /*scene*/, const Frame& /*blank*/,
             const std::string& /*folder*/) override {}
  void consume(const Frame& frame) override {
    for (const FrameChannel& channel : frame.channels) {
      for (const FrameArray& array : channel.arrays) {
        values.insert(values.end(), array.values.begin(), array.values.end());
      }
    }
  }
  std::vector<std::string> finish() override { return {}; }

  std::vector<float> values;
};

class OnRanks : public InFolder, public testing::WithParamInterface<Way> {
 public:
  static void SetUpTestSuite() {
    if (Ranks::launched() == 0) return;
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    // NCCL lets ranks share a GPU only if it takes them for different hosts.
    setenv("NCCL_HOSTID", std::to_string(rank).c_str(), 1);
    setenv("NCCL_SOCKET_IFNAME", "lo", 1);
    setenv("NCCL_IB_DISABLE", "1", 1);
  }
  static void TearDownTestSuite() {
    if (Ranks::launched() > 0) MPI_Finalize();
  }

 protected:
  void SetUp() override {
    if (Ranks::launched() == 0) GTEST_SKIP() << "not under mpirun";
    if (GetParam().device != std::string("cpu") && Machine::detect().gpus.empty()) {
      GTEST_SKIP() << "no GPU";
    }
    ranks = std::make_unique<Ranks>(
        RankOptions{.mpi_communicator = MPI_Comm_c2f(MPI_COMM_WORLD), .timeout = 120});
  }

  [[nodiscard]] Plan ranked(const Scene& scene, PlanOptions options = {}) const {
    options.devices = {GetParam().device};
    options.transport = GetParam().transport;
    return ranks->plan(scene, options);
  }
  Result solve(const SceneSpec& scene, const PlanOptions& options = {}, RunOptions with = {}) {
    with.ranks = ranks.get();
    return run(ranked(Scene(scene), options), new_path(), with);
  }
  Result solve_alone(const SceneSpec& scene, const RunOptions& with = {}) {
    const PlanOptions options{.devices = {GetParam().device},
                              .schedule = Schedule::split,
                              .threads = 1,
                              .frames = with.frames != nullptr};
    return run(Plan(Scene(scene), options), new_path(), with);
  }
  void expect_as_alone(const SceneSpec& scene, const Result& result) {
    if (rank != 0) return;
    const Result alone = solve_alone(scene);
    EXPECT_TRUE(same_bits(contents_of(alone), contents_of(result)));
    EXPECT_EQ(result.summary().steps, alone.summary().steps);
    EXPECT_EQ(result.summary().energy_ratio, alone.summary().energy_ratio);
    EXPECT_EQ(result.summary().divergence, alone.summary().divergence);
  }
  static SceneSpec decaying() {
    SceneSpec scene = dipole_scene(8);
    scene.boundaries.fallback.layers = 4;
    scene.monitors = {{"emitted", EmissionMonitor{"dipole"}},
                      {"box", FluxMonitor{{-0.03, -0.03, -0.03}, {0.03, 0.03, 0.03}}}};
    return scene;
  }

  static inline int rank = 0;
  std::unique_ptr<Ranks> ranks;
};

TEST_P(OnRanks, EqualOneProcess) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    const SceneSpec scene = random_scene(seed, {12, 5, 6});
    const Result result =
        solve(scene, {.shards = ranks->size() * (1 + static_cast<int>(seed % 4 / 3)),
                      .schedule = seed % 2 == 0 ? Schedule::split : Schedule::fused,
                      .overlap = seed % 7 != 2});
    expect_as_alone(scene, result);
  }
}

TEST_P(OnRanks, GiveTheSameFarFieldsOrdersAndResonances) {
  for (const SceneSpec& scene : radiating_scenes()) expect_as_alone(scene, solve(scene));
}

TEST_P(OnRanks, LaunchTheSameWavesAndModes) {
  for (const SceneSpec& scene : driven_scenes()) expect_as_alone(scene, solve(scene));
  for (const unsigned seed : {0, 4}) expect_as_alone(random_guide(seed), solve(random_guide(seed)));
}

TEST_P(OnRanks, TradeTheSamplesOfPortsCircuitsAndWires) {
  const SceneSpec scene = rf_board(4, folder());
  expect_as_alone(scene, solve(scene, {.shards = 2 * ranks->size()}));
  const Result stopped = solve(scene, {.schedule = Schedule::fused},
                               {.on_progress = [](const Progress& now) { return now.steps < 120; },
                                .checkpoints = {.on_stop = true}});
  const Plan recut = ranked(Checkpoint(stopped.folder()).scene(), {.shards = 5});
  expect_as_alone(scene, resume(recut, stopped.folder(), {.ranks = ranks.get()}));
}

TEST_P(OnRanks, GiveTheSameGradients) {
  SceneSpec open = open_design_box();
  open.run = {.steps = 60};
  open.optimization.checkpoints = 1;
  SceneSpec ports = design_between_gaps();
  ports.run.steps = 60;
  ports.optimization.method = AdjointMethod::frequency;
  for (const SceneSpec& scene : {closed_design_box(), open, ports}) {
    DesignProblem together(ranked(Scene(scene), {.gradients = true}), ranks.get());
    DesignProblem alone(
        Plan(Scene(scene), {.devices = {GetParam().device}, .threads = 1, .gradients = true}));
    EXPECT_EQ(evaluated_numbers(together), evaluated_numbers(alone));
  }
}

TEST_P(OnRanks, SolveARoomAsOneDoes) {
  const Result together = solve(small_room());
  if (rank != 0) return;
  const Plan alone(Scene(small_room()), {.devices = {GetParam().device}, .threads = 1});
  EXPECT_TRUE(same_bits(contents_of(run(alone, new_path())), contents_of(together)));
}

TEST_P(OnRanks, EndByTheSameDecayOrDivergence) {
  SceneSpec scene = decaying();
  const Result decayed = solve(scene, {}, {.profile = true});
  EXPECT_EQ(decayed.summary().ended_by, Ending::decay);
  EXPECT_EQ(std::ssize(decayed.summary().profile), ranks->size());
  for (const ShardProfile& shard : decayed.summary().profile) {
    EXPECT_GT(shard.compute, 0);
    EXPECT_EQ(shard.communication > 0, ranks->size() > 1);
  }
  expect_as_alone(scene, decayed);

  scene.run.courant = 1.3;
  const Summary diverged = solve(scene).summary();
  EXPECT_EQ(diverged.ended_by, Ending::divergence);
  if (rank == 0) {
    EXPECT_EQ(diverged.divergence, solve_alone(scene).summary().divergence);
  }
}

TEST_P(OnRanks, GatherFramesToRankZero) {
  SceneSpec scene = decaying();
  scene.monitors.push_back({"plane", FieldsMonitor{Vec3{-0.04, -0.04, 0}, Vec3{0.04, 0.04, 0}}});
  scene.frames = {.every = 7, .volume_stride = 2, .monitors = {"plane"}};
  scene.run.steps = 120;
  Film gathered;
  Film alone;
  EXPECT_EQ(solve(scene, {.frames = true}, {.frames = &gathered}).summary().frames, 17);
  if (rank == 0) solve_alone(scene, {.frames = &alone});
  EXPECT_EQ(gathered.values, alone.values);
  const Summary hurried =
      solve(scene, {.frames = true}, {.frames = &gathered, .drop_frames = true}).summary();
  EXPECT_EQ(hurried.frames + hurried.dropped_frames, 17);
}

TEST_P(OnRanks, StopForAnyOneAndResumeOnOtherShards) {
  SceneSpec scene = random_scene(1, {12, 5, 6});
  scene.run.steps = 230;
  const bool last = rank == ranks->size() - 1;
  const Result stopped =
      solve(scene, {},
            {.on_progress = [&](const Progress& progress) { return !last || progress.steps < 90; },
             .checkpoints = {.on_stop = true}});
  ASSERT_EQ(stopped.summary().ended_by, Ending::signal);
  const Plan recut = ranked(Checkpoint(stopped.folder()).scene(), {.shards = 5});
  expect_as_alone(scene, resume(recut, stopped.folder(), {.ranks = ranks.get()}));
}

TEST_P(OnRanks, AllRefuseWhatAnyOneMust) {
  const Result made = solve(decaying());
  const Plan plan = ranked(Scene(decaying()));
  EXPECT_THAT(refusal([&] { run(plan, made.folder(), {.ranks = ranks.get()}); }),
              HasSubstr("already holds a result"));
  if (ranks->size() == 1) return;
  EXPECT_THAT(refusal([&] { measure(plan); }), HasSubstr("RunOptions::ranks"));
  SceneSpec own = decaying();
  own.sources[0].amplitude = rank == 1 ? 2 : 1;
  EXPECT_THAT(refusal([&] { (void)ranked(Scene(own)); }),
              HasSubstr("ranks 0 and 1 have different scenes"));
  const Schedule schedule = rank == 1 ? Schedule::fused : Schedule::split;
  EXPECT_THAT(refusal([&] { (void)ranked(Scene(decaying()), {.schedule = schedule}); }),
              HasSubstr("different options"));
  EXPECT_FALSE(ranks->broken());
}

TEST_P(OnRanks, ACallersMpiCommunicatorIsValidatedAndLeftAlive) {
  EXPECT_THAT(refusal([] { Ranks({.mpi_communicator = MPI_Comm_c2f(MPI_COMM_NULL)}); }),
              HasSubstr("null or freed"));
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, rank, &part);
  ranks = std::make_unique<Ranks>(RankOptions{.mpi_communicator = MPI_Comm_c2f(part)});
  EXPECT_EQ(ranks->rank(), rank % 2);
  expect_as_alone(decaying(), solve(decaying()));
  ranks.reset();
  EXPECT_EQ(MPI_Barrier(part), MPI_SUCCESS);
  EXPECT_EQ(MPI_Comm_free(&part), MPI_SUCCESS);
}

#ifdef YEESCOPE_HAS_NCCL
TEST_P(OnRanks, ACallersNcclCommunicatorServesAloneAndIsLeftAlive) {
  if (GetParam().transport != TransportKind::nccl) GTEST_SKIP() << "not on NCCL";
  const nccl::Library& nccl = nccl::library();
  const int size = ranks->size();
  ncclUniqueId id{};
  if (rank == 0) nccl.get_unique_id(&id);
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  ncclComm_t lent = nullptr;
  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
  ASSERT_EQ(nccl.init_rank(&lent, size, id, rank), ncclSuccess);
  ranks = std::make_unique<Ranks>(RankOptions{.nccl_communicator = lent});
  const SceneSpec scene = random_scene(1, {6, 5, 6});
  expect_as_alone(scene, solve(scene));
  if (size > 1) {
    EXPECT_THAT(
        refusal([&] {
          Ranks({.mpi_communicator = MPI_Comm_c2f(MPI_COMM_SELF), .nccl_communicator = lent});
        }),
        HasSubstr("and MPI makes it 0 of 1"));
  }
  ranks.reset();
  EXPECT_EQ(nccl.destroy(lent), ncclSuccess);
}
#endif

INSTANTIATE_TEST_SUITE_P(, OnRanks,
                         testing::Values(Way{"cpu", "cpu", TransportKind::mpi},
                                         Way{"gpu_mpi", "cuda:0", TransportKind::mpi},
                                         Way{"gpu_nccl", "cuda:0", TransportKind::nccl}),
                         [](const auto& way) { return way.param.name; });

}  // namespace
}  // namespace yeescope::test
