// Thin wires, against antenna theory and their own conservation laws.
#include "mesh/wire_paths.h"
#include "rf/lines.h"

namespace yeescope::test {
namespace {

using Wires = OnDevice;
using WireTheory = InFolder;

constexpr double kPermeability = 4e-7 * std::numbers::pi;

Vec3 scaled(const Vec3& v, double by) { return {by * v[0], by * v[1], by * v[2]}; }

SceneSpec open_box(double half, double cell) {
  return {.domain = {{-half, -half, -half}, {half, half, half}},
          .grid = {.step = Vec3{cell, cell, cell}},
          .boundaries = {.fallback = {BoundaryType::cpml, 6}}};
}

// 510 mm long and 0.5 mm in radius. NEC-2 gives it 71 − j4 Ω at 280 MHz.
SceneSpec rod_along(const Vec3& unit) {
  SceneSpec scene = open_box(0.39, 0.03);
  scene.frequencies = {250e6, 280e6, 310e6};
  scene.wires = {{"rod", {scaled(unit, -0.255), scaled(unit, 0.255)}, 0.5e-3}};
  const Vec3 corner{0.015 * std::abs(unit[0]), 0.015 * std::abs(unit[1]),
                    0.015 * std::abs(unit[2])};
  scene.ports = {{"feed", LumpedPort{scaled(corner, -1), corner, unit}}};
  return scene;
}

TEST_P(Wires, ADipoleIsTheSameAtAnyAngle) {
  for (const Vec3& unit : {Vec3{0, 0, 1}, Vec3{0.6, 0, 0.8}, Vec3{2.0 / 3, -2.0 / 3, 1.0 / 3}}) {
    const Complex z = impedance_in(solve(rod_along(unit)), 1);
    EXPECT_NEAR(z.real(), 71, 4) << unit[0];
    EXPECT_NEAR(z.imag(), -4, 16) << unit[0];
  }
}

TEST_F(WireTheory, AMonopoleIsHalfADipole) {
  SceneSpec scene = rod_along({0, 0, 1});
  scene.ports = {{"feed", LumpedPort{{0, 0, -0.03}, {0, 0, 0.03}, {0, 0, 1}}}};
  scene.boundaries.symmetry = {MirrorPlane::magnetic, MirrorPlane::magnetic, MirrorPlane::electric};
  const Complex dipole = impedance_in(solve_on_cpu(scene), 1);
  scene.boundaries.symmetry.z.reset();
  scene.boundaries.z_low = Boundary{BoundaryType::pec};
  scene.domain.min[2] = scene.wires[0].points[0][2] =
      std::get<LumpedPort>(scene.ports[0].type).min[2] = 0;
  EXPECT_NEAR(std::abs(2.0 * impedance_in(solve_on_cpu(scene), 1) - dipole), 0, 6);
  EXPECT_NEAR(dipole.real(), 71, 4);
}

// The loss of a half-wave dipole is that of half its length, at its feed's current.
TEST_F(WireTheory, ALossyDipoleHasTheEfficiencyOfItsSkinResistance) {
  constexpr double kConductivity = 1e5;
  SceneSpec scene = rod_along({0, 0, 1});
  scene.wires[0].conductivity = kConductivity;
  scene.monitors = {
      {"far", FarFieldMonitor{{-0.15, -0.15, -0.33}, {0.15, 0.15, 0.33}, {90}, {0}, {280e6}}},
      {"along", WireMonitor{"rod", {280e6}}}};
  const Result result = solve_on_cpu(scene);
  const Table along = result.table("along");
  const double depth = 1 / std::sqrt(std::numbers::pi * 280e6 * kPermeability * kConductivity);
  const double per_metre =
      (0.5e-3 / (2 * depth) + 0.25) / (kConductivity * std::numbers::pi * 0.25e-6);
  double loss = 0;
  const std::size_t count = along["distance"].size();
  for (std::size_t n = 0; n < count; ++n) {
    loss +=
        per_metre * 0.51 / static_cast<double>(count) * std::norm(phasor(along, "current", n)) / 2;
  }
  const Table ports = result.table("ports");
  const Table far = result.table("far");
  EXPECT_NEAR((1 - far["efficiency"][0]) * ports["accepted_power"][1] / loss, 1, 0.05);
  EXPECT_NEAR(far["total_efficiency"][0], far["efficiency"][0] * ports["accepted_power"][1], 1e-4);
  EXPECT_NEAR(far["directivity"][0], 1.64, 0.03);
  EXPECT_NEAR(std::abs(phasor(along, "current", count / 2) / phasor(ports, "current", 1) - 1.0), 0,
              1e-5);
  // dI/ds = −jωλ
  const Complex slope = (phasor(along, "current", 4) - phasor(along, "current", 2)) /
                        (along["distance"][4] - along["distance"][2]);
  EXPECT_NEAR(
      std::abs(slope / phasor(along, "charge", 3) / Complex(0, -2 * std::numbers::pi * 280e6) -
               1.0),
      0, 0.02);
}

// Two wires make the loop, and a third is an open stub, which adds no inductance.
TEST_F(WireTheory, ASquareLoopHasItsInductance) {
  constexpr double kSide = 0.084;
  constexpr double kHalf = kSide / 2;
  constexpr double kRadius = 0.4e-3;
  SceneSpec scene = open_box(0.12, 0.01);
  scene.frequencies = {30e6};
  scene.waveform = {RickerWaveform{150e6}};
  scene.wires = {
      {"", {{-kHalf, -kHalf, 0.003}, {kHalf, -kHalf, 0.003}, {kHalf, kHalf, 0.003}}, kRadius},
      {"", {{-kHalf, -kHalf, 0.003}, {-kHalf, kHalf, 0.003}, {kHalf, kHalf, 0.003}}, kRadius},
      {"", {{kHalf, 0, 0.003}, {0.07, 0, 0.02}}, kRadius}};
  scene.ports = {
      {"feed", LumpedPort{{-kHalf, -0.005, 0.003}, {-kHalf, 0.005, 0.003}, {0, 1, 0}, 200}}};
  const double inductance =
      2 * kPermeability * kSide / std::numbers::pi * (std::log(kSide / kRadius) - 0.774);
  EXPECT_NEAR(
      impedance_in(solve_on_cpu(scene), 0).imag() / (2 * std::numbers::pi * 30e6 * inductance), 1,
      0.03);
}

// The leapfrog conserves ½ Σ (ε E² + μ H⁻ · H⁺) ΔV, with H from before and after E.
TEST_P(Wires, ALosslessLoopAcrossACutHoldsItsEnergy) {
  for (const auto& [precision, tolerance] :
       {std::pair{Precision::float64, 1e-10}, {Precision::float32, 1e-6}}) {
    SceneSpec scene = open_box(0.06, 0.01);
    scene.boundaries = {.fallback = {BoundaryType::pec}};
    scene.waveform = {RickerWaveform{2e9}};
    scene.sources = {{.type = DipoleSource{{0.01, -0.02, 0}, {1, 0.3, 0.2}}}};
    scene.wires = {{"loop",
                    {{-0.033, -0.024, -0.01},
                     {0.031, -0.02, 0.006},
                     {0.012, 0.035, 0.021},
                     {-0.033, -0.024, -0.01}},
                    0.5e-3}};
    scene.monitors = {{"ring", TimeWireMonitor{"loop", {0, -0.02, 0}}}};
    const auto energy_after = [&](std::int64_t steps) {
      scene.run = {.steps = steps + 1, .precision = precision, .save_fields = true};
      const Result after = solve(scene, {.shards = 2});
      scene.run.steps = steps;
      const Result now = solve(scene, {.shards = 2});
      EXPECT_GT(std::ranges::max(now.table("ring")["current"]), 1);
      double energy = now.summary().energy;
      for (const char* component : {"Hx", "Hy", "Hz"}) {
        const std::vector<double> old = now.read("last_step", component).values;
        const std::vector<double> next = after.read("last_step", component).values;
        for (std::size_t n = 0; n < old.size(); ++n) {
          energy += 376.730313668 / kLight * old[n] * (next[n] - old[n]) * 1e-6 / 2;
        }
      }
      return energy;
    };
    EXPECT_NEAR(energy_after(3000) / energy_after(200), 1, tolerance);
  }
}

TEST_F(WireTheory, MistakesAreNamedBeforeTheRun) {
  SceneSpec scene = rod_along({0, 0, 1});
  const auto planned = [&] { return Plan(Scene(scene), {.devices = {"cpu"}}).config(); };
  scene.wires[0].radius = 0.025;
  EXPECT_THAT(planned().warnings, Contains(StartsWith("wires[0]: it is too thick")));
  scene.monitors = {{"far", FarFieldMonitor{{-0.15, -0.15, -0.15}, {0.15, 0.15, 0.15}}}};
  EXPECT_THAT(refusal(planned), AllOf(StartsWith("monitors[0]"), HasSubstr("reach its surface")));
  scene.wires[0].points[1][2] = 1;
  EXPECT_THAT(refusal(planned), StartsWith("wires[0].points[1]"));
}

// Four million segments, whose cells would take gigabytes to mesh.
TEST_F(WireTheory, FarTooMuchWireIsRefusedAtOnce) {
  SceneSpec scene = rod_along({0, 0, 1});
  scene.domain.max = {61, 61, 0.39};
  scene.wires.resize(2000);
  for (std::size_t n = 1; n < scene.wires.size(); ++n) {
    const double y = 0.03 * static_cast<double>(n);
    scene.wires[n] = {"", {{0, y, 0}, {60, y, 0}}, 0.5e-3};
  }
  EXPECT_THAT(refusal([&] { return Plan(Scene(scene), {.devices = {"cpu"}}).config(); }),
              StartsWith("wires: they make over 50000 segments"));
}

TEST(WireFinder, GivesEachGapTheNearestPieceOfTheNearestWire) {
  std::vector<Wire> wires(2000);
  for (std::size_t n = 0; n < wires.size(); ++n) {
    const auto x = static_cast<double>(n);
    wires[n] = {"", {{x, 0, 0}, {x, 3, 0}, {x, 3, 8}}, 0.7};
  }
  const WireFinder finder(wires);
  for (std::size_t n = 0; n < wires.size(); ++n) {
    const double x = static_cast<double>(n) - 0.4;
    const WirePlace place =
        finder.wire_at(gap_between({x, 3, 2}, {x, 3, 6}), 1).value_or(WirePlace{});
    ASSERT_EQ(place.wire, n);
    ASSERT_EQ(place.foot.arc, 9);
  }
  EXPECT_FALSE(finder.meets(gap_between({5, 4, 2}, {5, 4, 6})));
}

YEE_ON_EVERY_DEVICE(Wires);

}  // namespace
}  // namespace yeescope::test
