// Lumped, terminal and mode ports, and loads, against the theory of lines.
#include "rf/lines.h"
#include "support/contents.h"

namespace yeescope::test {
namespace {

using Ports = OnDevice;
using PortRules = InFolder;

TEST_P(Ports, OfOtherImpedancesReflectAsTheoryHasIt) {
  SceneSpec scene = plate_line(40);
  scene.ports = {port_at("a", 0, 100), port_at("b", 40)};
  const Result result = solve(scene);
  for (std::size_t f = 0; f < scene.frequencies.size(); ++f) {
    const Complex delay = delay_of(40, scene.frequencies[f]);
    EXPECT_NEAR(std::abs(entry_of(result, 1, 1)[f] + 1.0 / 3), 0, 1e-3);
    EXPECT_NEAR(std::abs(entry_of(result, 2, 1)[f] - 0.9428 * delay), 0, 1e-3);
    EXPECT_NEAR(std::abs(entry_of(result, 2, 2)[f] - delay * delay / 3.0), 0, 1e-3);
    EXPECT_NEAR(std::abs(impedance_in(result, 2 * f) - 50.0), 0, 0.1);
  }
  const Table quality = result.table("s_quality");
  EXPECT_THAT(quality["passivity"], testing::Each(testing::DoubleNear(1, 1e-5)));
  EXPECT_THAT(quality["reciprocity"], testing::Each(testing::Lt(1e-5)));
}

TEST_P(Ports, GiveTheirPowerToTheFieldInTheirOwnTurn) {
  SceneSpec scene = plate_line(20);
  scene.ports = {port_at("a", 0, 100), port_at("b", 20)};
  scene.ports[0].amplitude = 2;
  scene.ports[0].phase = 30;
  const auto middle = across_line<LumpedPort>(10);
  scene.monitors = {{"through", FluxMonitor{middle.min, middle.max}},
                    {"map", FieldsMonitor{}},
                    {"b", TimePortMonitor{"b"}}};
  const Result result = solve(scene);
  const Table ports = result.table("ports");
  EXPECT_NEAR(ports["incident_power"][0], 4, 1e-5);
  EXPECT_NEAR(ports["accepted_power"][0], 4 * 8.0 / 9, 1e-3);
  EXPECT_NEAR(std::arg(phasor(ports, "current", 0)), -std::numbers::pi / 6, 1e-3);
  const Table flux = result.table("through");
  EXPECT_THAT(flux["in"], testing::ElementsAre(1, 1, 1, 1, 2, 2, 2, 2));
  EXPECT_NEAR(flux["power"][0], 4 * 8.0 / 9, 1e-3);
  EXPECT_NEAR(flux["fraction"][4], -8.0 / 9, 1e-3);
  EXPECT_EQ(result.arrays().at(1).name, "map_in2");
  const Table trace = result.table("b");
  for (std::size_t row = 0; trace["in"][row] == 1; ++row) {
    ASSERT_NEAR(trace["voltage"][row], -50 * trace["current"][row], 1e-9);
  }
}

TEST_P(Ports, SeeEachFormOfLoad) {
  const auto measured = [&](const LumpedLoad& load) {
    SceneSpec scene = plate_line(4);
    scene.frequencies = {1e9};
    scene.ports = {port_at("a", 0)};
    scene.loads = {across_line(4, load)};
    const Complex reflection = entry_of(solve(scene), 1, 1)[0] / delay_of(8, 1e9);
    return 50.0 * (1.0 + reflection) / (1.0 - reflection);
  };
  const Complex s(0, 2 * std::numbers::pi * 1e9);
  const auto expect = [&](const LumpedLoad& load, Complex z) {
    EXPECT_NEAR(std::abs(measured(load) / z - 1.0), 0, 1e-3) << z;
  };
  EXPECT_GT(measured({.inductance = 5e-9}).imag(), 31);
  expect({.capacitance = 2e-12}, 1.0 / (s * 2e-12));
  LumpedLoad all{
      .form = LoadForm::series, .resistance = 20, .inductance = 8e-9, .capacitance = 5e-12};
  expect(all, 20.0 + s * 8e-9 + 1.0 / (s * 5e-12));
  all.form = LoadForm::parallel;
  expect(all, 1.0 / (1 / 20.0 + 1.0 / (s * 8e-9) + s * 5e-12));
}

TEST_P(Ports, AreStableFromAMilliohmToAMegohm) {
  for (const double resistance : {1e-3, 1.0, 1e3, 1e6}) {
    SCOPED_TRACE(resistance);
    SceneSpec scene = plate_line(6);
    scene.run = {.decay = 1e-10};
    scene.ports = {port_at("a", 0)};
    scene.loads = {across_line<LumpedLoad>(6, {.resistance = resistance})};
    const double reflection = (resistance - 50) / (resistance + 50);
    EXPECT_NEAR(std::abs(entry_of(solve(scene), 1, 1)[0] - reflection * delay_of(12, 0.5e9)), 0,
                1e-3);
    scene.ports = {port_at("a", 0, resistance)};
    scene.loads[0].resistance = 50;
    const Result result = solve(scene);
    EXPECT_EQ(result.summary().ended_by, Ending::decay);
    EXPECT_NEAR(std::abs(impedance_in(result, 0) - 50.0), 0, 0.05);
  }
}

// A square coaxial line along x, whose sides are as 1 to 3. It has 60.6 Ω in vacuum.
SceneSpec square_coax(double cell) {
  SceneSpec scene{.domain = {{0, -3e-3, -3e-3}, {12e-3, 3e-3, 3e-3}},
                  .grid = {.step = Vec3{1e-3, cell, cell}},
                  .boundaries = {.fallback = {BoundaryType::pec}},
                  .frequencies = {4e9, 6e9}};
  scene.boundaries.x = Boundary{BoundaryType::cpml, 8};
  scene.objects = {{"core", Box{{-1, -1e-3, -1e-3}, {1, 1e-3, 1e-3}}, "pec"}};
  scene.ports = {{"a", ModePort{{2e-3, -3e-3, -3e-3}, {2e-3, 3e-3, 3e-3}, {1, 0, 0}}},
                 {"b", ModePort{{10e-3, -3e-3, -3e-3}, {10e-3, 3e-3, 3e-3}, {-1, 0, 0}}}};
  return scene;
}

TEST_P(Ports, OfAModeHaveTheLinesImpedanceAndAPlaneThatCanBeShifted) {
  SceneSpec scene = square_coax(0.25e-3);
  std::get<ModePort>(scene.ports[1].type).reference_shift = 3e-3;
  const Result result = solve(scene);
  const double line = result.table("ports")["line_impedance_re"][0];
  EXPECT_NEAR(line, 60.6, 1.2);
  for (std::size_t f = 0; f < 2; ++f) {
    EXPECT_LT(std::abs(entry_of(result, 1, 1)[f]), 1e-3);
    EXPECT_NEAR(std::abs(entry_of(result, 2, 1)[f] - delay_of(5, scene.frequencies[f])), 0, 2e-3);
  }
  EXPECT_NEAR(std::abs(impedance_in(result, 0) - line), 0, 0.2);
}

// A lumped and a mode port must agree on the sign of V, and on what an ohm is.
TEST_P(Ports, OfAModeAgreeWithALumpedOne) {
  SceneSpec scene = plate_line(20);
  scene.boundaries.x_low = Boundary{BoundaryType::cpml, 10};
  auto mode = across_line<ModePort>(4, {.impedance = 100});
  mode.direction = {1, 0, 0};
  scene.ports = {{"a", mode}, port_at("b", 20)};
  scene.run.decay = 1e-9;
  const Result result = solve(scene);
  EXPECT_NEAR(result.table("ports")["line_impedance_re"][0], 50, 0.01);
  EXPECT_NEAR(std::abs(entry_of(result, 1, 1)[1] + 1.0 / 3), 0, 2e-3);
  EXPECT_NEAR(std::abs(entry_of(result, 2, 1)[1] - 0.9428 * delay_of(16, 1e9)), 0, 2e-3);
}

// Its planes end in open space, where the mode has a wall and the run has none.
TEST_F(PortRules, AnOpenMicrostripIsMatchedAtLowFrequencies) {
  SceneSpec scene{.domain = {{0, -8e-3, 0}, {12e-3, 8e-3, 6e-3}},
                  .grid = {.edge_refinement = 2},
                  .boundaries = {.fallback = {BoundaryType::cpml, 6}},
                  .frequencies = {1e9, 8e9}};
  scene.boundaries.z_low = Boundary{BoundaryType::pec};
  scene.materials["laminate"].permittivity = {4.4, 4.4, 4.4};
  scene.objects = {{"", Box{{-1, -1, 0}, {1, 1, 0.8e-3}}, "laminate"},
                   {"", Box{{-1, -0.765e-3, 0.8e-3}, {1, 0.765e-3, 0.8e-3}}, "pec"}};
  scene.ports = {{"a", ModePort{{2e-3, -6e-3, 0}, {2e-3, 6e-3, 5e-3}, {1, 0, 0}}},
                 {"b", ModePort{{10e-3, -6e-3, 0}, {10e-3, 6e-3, 5e-3}, {-1, 0, 0}}}};
  const Result result = solve_on_cpu(scene);
  EXPECT_LT(std::abs(entry_of(result, 1, 1)[0]), 0.01);
  EXPECT_NEAR(std::abs(entry_of(result, 2, 1)[0]), 1, 0.005);
}

TEST_F(PortRules, AHollowGuideHasItsWaveImpedance) {
  SceneSpec scene = square_coax(0.5e-3);
  scene.objects.clear();
  scene.domain.min[2] = 0;
  for (Port& port : scene.ports) std::get<ModePort>(port.type).min[2] = 0;
  scene.frequencies = {35e9, 36e9};
  const Result result = solve_on_cpu(scene);
  const double index = std::sqrt(1 - std::pow(kLight / 12e-3 / 35e9, 2));
  EXPECT_NEAR(result.table("ports")["line_impedance_re"][0], 376.73 / index, 3);
  EXPECT_NEAR(std::abs(entry_of(result, 2, 1)[0] - delay_of(8 * index, 35e9)), 0, 0.05);
}

TEST_F(PortRules, ATerminalPortCrossesTheGapBetweenItsConductors) {
  SceneSpec scene = plate_line(8);
  scene.domain.max[2] = 3e-3;
  scene.objects = {{"strip", Box{{2e-3, 0, 1e-3}, {6e-3, kLineWidth, 1e-3}}, "pec"}};
  scene.ports = {{"a", TerminalPort{"strip", "z-", Vec3{2e-3, 0, 0}}}};
  const Result found = solve_on_cpu(scene);
  EXPECT_THAT(found.summary().warnings, testing::IsEmpty());
  EXPECT_THAT(found.summary().gaps.at(0).ends[1], testing::ElementsAre(2e-3, 0, 1e-3));
  scene.ports = {{"a", LumpedPort{{2e-3, 0, 0}, {2e-3, 0, 1e-3}, {0, 0, 1}}}};
  EXPECT_TRUE(same_bits(contents_of(found), contents_of(solve_on_cpu(scene))));
}

TEST_F(PortRules, ASymmetryPlaneChangesNothing) {
  SceneSpec scene = plate_line(10);
  scene.ports = {port_at("a", 5, 30)};
  scene.loads = {across_line<LumpedLoad>(1, {.inductance = 3e-9}),
                 across_line<LumpedLoad>(9, {.inductance = 3e-9})};
  const Complex whole = impedance_in(solve_on_cpu(scene), 1);
  scene.boundaries.symmetry = {MirrorPlane::magnetic, MirrorPlane::magnetic, std::nullopt};
  EXPECT_NEAR(std::abs(impedance_in(solve_on_cpu(scene), 1) / whole - 1.0), 0, 1e-5);
  scene.loads.pop_back();
  EXPECT_THAT(refusal([&] { solve_on_cpu(scene); }),
              StartsWith("loads[0]: no port or load is its mirror"));
}

TEST_F(PortRules, MistakesAreNamedBeforeTheRun) {
  SceneSpec scene = plate_line(8);
  scene.domain.max[2] = 3e-3;
  scene.ports = {port_at("a", 4)};
  const auto planned = [&] { return Plan(Scene(scene), {.devices = {"cpu"}}).config(); };
  EXPECT_THAT(planned().warnings, Contains(AllOf(StartsWith("ports[0]: its positive end"),
                                                 HasSubstr("touches no conductor"))));
  scene.objects = {{"post", Box{{3e-3, 0, 0}, {5e-3, 1, 1}}, "pec"}};
  EXPECT_THAT(refusal(planned), AllOf(StartsWith("ports[0]"), HasSubstr("shorts its gap")));
  scene.objects.clear();
  scene.monitors = {{"trace", TimePortMonitor{"b"}}};
  EXPECT_THAT(refusal(planned), StartsWith("monitors[0].port"));
  scene.monitors = {{"impedance", TimePortMonitor{"a"}}};
  EXPECT_THAT(refusal(planned), HasSubstr("already taken by a table of the ports"));
}

YEE_ON_EVERY_DEVICE(Ports);

}  // namespace
}  // namespace yeescope::test
