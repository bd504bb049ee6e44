#include <numeric>
#include <random>

#include "plan/balance.h"
#include "plan/links.h"
#include "plan/machines.h"
#include "yeescope/topology.h"

namespace yeescope::test {
namespace {

Machine cluster(const Topology& topology) { return topology.machine(workstation(0)); }

Machine cluster_of_peers(const char* model, int gpus) {
  Machine machine = cluster({.ranks_per_node = gpus, .model = model});
  machine.ranks.clear();
  return machine;
}

// Cells of 1 cm, between electric walls.
SceneSpec closed_box(int x, int y, int z) {
  SceneSpec scene = dipole_scene(2);
  scene.domain = {{-0.01, -0.01, -0.01}, {0.01 * (x - 1), 0.01 * (y - 1), 0.01 * (z - 1)}};
  scene.boundaries = {.fallback = {BoundaryType::pec}};
  scene.monitors.clear();
  scene.run.steps = 1000;
  return scene;
}

Tally work_of(const SceneSpec& scene, PlanOptions options = {.schedule = Schedule::split}) {
  options.devices = {"cuda:0"};
  return Plan(Scene(scene), options, workstation(1)).data().work;
}

double cheapest_bottleneck(std::span<const double> costs, int count) {
  if (count == 1) return std::accumulate(costs.begin(), costs.end(), 0.0);
  double best = INFINITY;
  for (int width = 1; width <= std::ssize(costs) - (count - 1); ++width) {
    best = std::min(best, std::max(cheapest_bottleneck(costs.first(width), 1),
                                   cheapest_bottleneck(costs.subspan(width), count - 1)));
  }
  return best;
}

TEST(Balance, EqualsAnExhaustiveSearch) {
  std::mt19937 random(5);
  std::lognormal_distribution<double> cost(0, 1.5);
  for (int trial = 0; trial < 300; ++trial) {
    const int count = 1 + trial % 5;
    const int least = 1 + trial % 2;
    std::vector<double> costs(Index{count} * least + random() % 8);
    for (double& each : costs) each = cost(random);
    const std::vector<int> widths = balance(costs, count, least);
    ASSERT_EQ(widths.size(), count);
    ASSERT_EQ(std::accumulate(widths.begin(), widths.end(), 0), costs.size());
    EXPECT_GE(std::ranges::min(widths), least);
    if (least > 1) continue;
    double dearest = 0;
    for (std::span rest(costs); const int width : widths) {
      dearest = std::max(dearest, cheapest_bottleneck(rest.first(width), 1));
      rest = rest.subspan(width);
    }
    EXPECT_NEAR(dearest / cheapest_bottleneck(costs, count), 1, 1e-9) << trial;
  }
}

TEST(Balance, KeepsEqualCellsEven) {
  const std::vector<int> widths = balance(std::vector(65, 1.0), 8, 1);
  EXPECT_EQ(std::ranges::min(widths), 8);
  EXPECT_EQ(std::ranges::max(widths), 9);
}

TEST(Cost, CountsTheBytesOfEachSchedule) {
  SceneSpec scene = closed_box(128, 128, 128);
  const double cells = 128.0 * 128 * 128;
  EXPECT_EQ(work_of(scene)[Work::split], 72 * cells);
  EXPECT_EQ(work_of(scene, {.schedule = Schedule::fused, .steps_per_sweep = 1})[Work::fused],
            48 * cells);
  EXPECT_EQ(work_of(scene, {.steps_per_sweep = 2})[Work::fused], 24 * cells);
  scene.run.precision = Precision::float64;
  EXPECT_EQ(work_of(scene)[Work::split], 144 * cells);
}

TEST(Cost, CountsLayersAndMediaWhereTheyAre) {
  SceneSpec scene = closed_box(108, 128, 128);
  scene.boundaries.x = {BoundaryType::cpml};
  const Tally open = work_of(scene);
  EXPECT_NEAR(open[Work::layers] / (32.0 * 20 * 128 * 128), 1, 0.01);
  EXPECT_EQ(open[Work::z_layers] + open[Work::filled] + open[Work::cut], 0);
  scene.materials["glass"] = {.permittivity = {4, 4, 4}};
  scene.background = "glass";
  EXPECT_EQ(work_of(scene)[Work::filled], 12.0 * 128 * 128 * 128);
  scene.materials["glass"].conductivity = {1, 1, 1};
  EXPECT_EQ(work_of(scene)[Work::filled], 24.0 * 128 * 128 * 128);
}

TEST(Cost, CountsSpectraOnlyOnTheStepsThatSample) {
  SceneSpec scene = closed_box(128, 128, 128);
  scene.monitors = {{"all", FieldsMonitor{.fields = {Component::ez}, .frequencies = {1e9, 1.1e9}}}};
  const Plan plan(Scene(scene), {}, workstation(1));
  const auto stride = static_cast<double>(plan.data().model->sampling.stride);
  ASSERT_GT(stride, 1);
  EXPECT_DOUBLE_EQ(plan.data().work[Work::spectra], 2 * 16.0 * 129 * 129 * 129 / stride);
}

TEST(Cost, ATinyGridIsLimitedByLaunchesAndASmallOneStaysInTheCache) {
  const Machine h100 = cluster({.model = "h100"});
  const auto plan = [&](int side) { return Plan(Scene(closed_box(side, side, side)), {}, h100); };
  EXPECT_LT(plan(16).config().step_time.total(), 1.2 * plan(8).config().step_time.total());
  EXPECT_EQ(plan(64).data().work[Work::split], 0);
  EXPECT_EQ(plan(200).data().work[Work::cached], 0);
}

TEST(Cost, SlabsWithDearMonitorsAreThinner) {
  SceneSpec scene = closed_box(256, 128, 128);
  const PlanOptions two{.devices = {"cuda:0", "cuda:1"}, .schedule = Schedule::split};
  EXPECT_EQ(Plan(Scene(scene), two, workstation(2)).config().shards[0].cells[1], 128);
  FieldsMonitor near{.max = Vec3{0.3, 1.2, 1.2}};
  for (int n = 0; n < 40; ++n) near.frequencies.push_back(0.8e9 + 1e7 * n);
  scene.monitors = {{"near", near}};
  const Plan by_cost(Scene(scene), two, workstation(2));
  PlanOptions halves = two;
  halves.slabs = {128, 128};
  EXPECT_LT(by_cost.config().shards[0].cells[1], 64);
  EXPECT_LT(by_cost.config().step_time.total(),
            0.8 * Plan(Scene(scene), halves, workstation(2)).config().step_time.total());
}

TEST(Cost, SlabsAreEvenWhereOnlyThatFits) {
  SceneSpec scene = closed_box(256, 256, 256);
  scene.materials["brine"] = {.conductivity = {1, 1, 1}};
  scene.objects = {{.shape = Box{{-1, -1, -1}, {1.2, 9, 9}}, .material = "brine"}};
  const PlanOptions options{.devices = {"cuda:0", "cuda:1"}, .schedule = Schedule::split};
  Machine machine = workstation(2);
  for (DeviceInfo& gpu : machine.gpus) gpu.calibration.factors["filled"] = 50;
  const PlanConfig roomy = Plan(Scene(scene), options, machine).config();
  ASSERT_LT(roomy.shards[0].cells[1], 120);
  for (DeviceInfo& gpu : machine.gpus) gpu.free_bytes = std::ranges::max(roomy.device_bytes) - 1;
  EXPECT_EQ(Plan(Scene(scene), options, machine).config().shards[0].cells[1], 128);
}

TEST(Cost, WarnsWhenMoreDevicesAreSlowerAndDoesNotChooseThem) {
  const Scene small(closed_box(129, 65, 65));
  const Plan forced(small, {.devices = {"cuda:0", "cuda:1"}}, cluster_of_peers("h100", 2));
  EXPECT_LT(forced.config().step_time.speed_up(), 1);
  EXPECT_THAT(forced.config().warnings, Contains(HasSubstr("slower than 1")));
  EXPECT_EQ(chosen(Plan(small, {}, cluster_of_peers("h100", 2)), "devices"), "cuda:0");

  // Its fields do not stay in this card's cache, so a second card gains, but too little to rely on.
  const Plan close(small, {.devices = {"cuda:0", "cuda:1"}}, cluster_of_peers("a6000", 2));
  EXPECT_THAT(close.config().warnings, Contains(HasSubstr("may be slower than 1")));
  EXPECT_EQ(chosen(Plan(small, {}, cluster_of_peers("a6000", 2)), "devices"), "cuda:0");

  const Plan large(Scene(closed_box(512, 256, 256)), {}, cluster_of_peers("h100", 2));
  EXPECT_EQ(chosen(large, "devices"), "cuda:0,cuda:1");
  EXPECT_THAT(large.config().step_time.speed_up(), AllOf(testing::Gt(1.7), testing::Lt(2.1)));
  EXPECT_THAT(large.config().warnings, testing::Not(Contains(HasSubstr("slower"))));
}

TEST(Cost, ALinkBetweenNodesIsPricedAsTheNetwork) {
  const auto crossing = [](int ranks_per_node, double network) {
    const Machine machine = cluster({.nodes = 2,
                                     .ranks_per_node = ranks_per_node,
                                     .model = "a100",
                                     .intra_bandwidth = 100,
                                     .inter_bandwidth = network});
    const Plan plan(Scene(closed_box(64, 8, 8)), {}, machine);
    if (ranks_per_node > 1) {
      EXPECT_EQ(link_between(machine, plan.config(), 0, 1).bandwidth, 100e9);
    }
    return link_between(machine, plan.config(), ranks_per_node - 1, ranks_per_node).bandwidth;
  };
  EXPECT_EQ(crossing(1, 20), 20e9);
  EXPECT_EQ(crossing(4, 20), 80e9);
  EXPECT_EQ(crossing(8, 20), 100e9);
  EXPECT_EQ(crossing(1, 200), 200e9);
}

TEST(Cost, TheInteriorHidesCommunicationOnlyWithOverlap) {
  const Scene scene(closed_box(256, 256, 256));
  const auto time = [&](double network, bool overlap) {
    const Topology two{.nodes = 2, .model = "a100", .inter_bandwidth = network, .inter_latency = 5};
    return Plan(scene, {.schedule = Schedule::split, .overlap = overlap}, cluster(two))
        .config()
        .step_time;
  };
  // Each rank sends two components of one plane.
  const double sending = 2 * 4 * 256 * 256 / 10e9 + 5e-6;
  EXPECT_NEAR(time(10, true).communication / sending, 1, 0.01);
  EXPECT_LT(time(10, true).exposed_communication, 0.01 * sending);
  EXPECT_GE(time(10, false).exposed_communication, sending);
  EXPECT_GT(time(0.1, true).exposed_communication, 0.9 * time(0.1, true).communication);
  EXPECT_LT(time(0.1, true).speed_up(), 1);
}

TEST(Cost, RanksThatShareAGpuGainNothing) {
  Machine machine = cluster({.ranks_per_node = 2, .model = "a100"});
  machine.ranks[1] = machine.ranks[0];
  EXPECT_LT(Plan(Scene(closed_box(256, 256, 256)), {}, machine).config().step_time.speed_up(), 1);
}

}  // namespace
}  // namespace yeescope::test
