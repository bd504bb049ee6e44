#include "support/solving.h"
#include "support/theory.h"

namespace yeescope::test {
namespace {

class Dipole : public OnDevice {};

TEST_P(Dipole, AnywhereAndAtAnyAngleHasHertzsFields) {
  const Vec3 position{0.003, -0.004, 0.002};
  const Vec3 direction{1.0 / 3, -2.0 / 3, 2.0 / 3};
  const Vec3 offset{0.071, 0.064, 0.058};
  SceneSpec scene = dipole_scene(18);
  scene.sources[0].type = DipoleSource{position, {1, -2, 2}};
  scene.monitors = {{"near", ProbeMonitor{{0.074, 0.06, 0.06}}},
                    {"emitted", EmissionMonitor{"dipole"}}};
  const Result result = solve(scene);
  for (std::size_t row = 0; row < scene.frequencies.size(); ++row) {
    const auto exact = theory::hertz_fields(direction, offset, scene.frequencies[row]);
    for (int c = 0; c < 6; ++c) {
      const int first = c / 3 * 3;
      const double size =
          std::hypot(abs(exact[first]), abs(exact[first + 1]), abs(exact[first + 2]));
      EXPECT_LT(abs(phasor(result.table("near"), kComponentNames[c], row) - exact[c]), 0.02 * size)
          << kComponentNames[c];
    }
    EXPECT_NEAR(result.table("emitted")["power"][row] / theory::hertz_power(scene.frequencies[row]),
                1, 0.01);
  }
}

TEST_P(Dipole, GivesExactlyThePowerThatLeavesAnyBoxRoundIt) {
  SceneSpec scene = dipole_scene(12);
  scene.grid.x = {-0.06, -0.048, -0.037, -0.028, -0.02, -0.011, -0.004,
                  0.002, 0.009,  0.02,   0.033,  0.047, 0.06};
  scene.materials["glass"] = {.permittivity = {3, 3, 3}};
  scene.objects = {{.shape = Sphere{{0.02, 0.02, 0}, 0.025}, .material = "glass"}};
  scene.monitors = {{"emitted", EmissionMonitor{"dipole"}},
                    {"whole", FluxMonitor{scene.domain.min, scene.domain.max}},
                    {"off the lines", FluxMonitor{{-0.033, -0.027, -0.041}, {0.04, 0.0251, 0.036}}},
                    {"beside", FluxMonitor{{0.025, -0.027, -0.041}, {0.05, 0.0251, 0.036}}}};
  scene.run = {.decay = 1e-13, .precision = Precision::float64};
  const Result result = solve(scene);
  for (std::size_t row = 0; row < 3; ++row) {
    const double power = result.table("emitted")["power"][row];
    EXPECT_NEAR(result.table("whole")["power"][row] / power, 1, 2e-5);
    EXPECT_NEAR(result.table("off the lines")["power"][row] / power, 1, 2e-5);
    EXPECT_NEAR(result.table("beside")["power"][row] / power, 0, 2e-5);
  }
}

TEST_P(Dipole, SeesItsImageInAWallOnEveryFace) {
  constexpr double kHeight = 0.05;
  for (int face = 0; face < 6; ++face) {
    for (const BoundaryType wall : {BoundaryType::pec, BoundaryType::pmc}) {
      SceneSpec scene = dipole_scene(10);
      Boundaries& b = scene.boundaries;
      *std::array{&b.x_low, &b.x_high, &b.y_low, &b.y_high, &b.z_low, &b.z_high}[face] =
          Boundary{wall};
      Vec3 parallel{};
      parallel[(face / 2 + 1) % 3] = 1;
      Vec3 position{};
      position[(face / 2 + 1) % 3] = 0.005;
      scene.sources[0].type = DipoleSource{position, parallel};
      scene.frequencies = {1e9};
      scene.monitors = {{"emitted", EmissionMonitor{"dipole"}}};
      const double u = 2 * theory::wavenumber(1e9) * kHeight;
      const double image =
          1.5 * (std::sin(u) / u + std::cos(u) / (u * u) - std::sin(u) / (u * u * u));
      EXPECT_NEAR(solve(scene).table("emitted")["purcell"][0],
                  wall == BoundaryType::pec ? 1 - image : 1 + image, 0.012)
          << face;
    }
  }
}

TEST_P(Dipole, OnAWallThatReinforcesItRadiatesTwiceAsMuch) {
  for (const BoundaryType wall : {BoundaryType::pec, BoundaryType::pmc}) {
    SceneSpec scene = dipole_scene(10);
    scene.boundaries.x_high = Boundary{wall};
    const Vec3 direction = wall == BoundaryType::pec ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    scene.sources[0].type =
        DipoleSource{{0.05, 0, wall == BoundaryType::pec ? 0 : 0.005}, direction};
    scene.monitors = {{"emitted", EmissionMonitor{"dipole"}},
                      {"box", FluxMonitor{{0, -0.03, -0.03}, {0.05, 0.03, 0.03}}}};
    const Result result = solve(scene);
    EXPECT_NEAR(result.table("emitted")["purcell"][1], 2, 0.02);
    EXPECT_NEAR(result.table("box")["power"][1] / theory::hertz_power(1e9), 2, 0.02);
  }
}

TEST_P(Dipole, HasAPurcellFactorOfOneInAnyUnboundedMedium) {
  for (const Material& medium :
       {Material{{2, 2, 2}, {1.5, 1.5, 1.5}}, Material{{1.5, 3, 2}, {1, 1.2, 1.6}}}) {
    SceneSpec scene = dipole_scene(10);
    scene.materials["medium"] = medium;
    scene.background = "medium";
    scene.frequencies = {0.6e9};
    scene.monitors = {{"emitted", EmissionMonitor{"dipole"}}};
    EXPECT_NEAR(solve(scene).table("emitted")["purcell"][0], 1, 0.01);
  }
}

// Without the off-diagonal part of the averaging, a curved surface converges at first order. So the
// error must halve with the cell, and extrapolate to nothing.
TEST_P(Dipole, InADielectricBallConvergesToMie) {
  const auto error = [&](double step) {
    SceneSpec scene = dipole_scene(16);
    scene.grid.step = Vec3{step, step, step};
    scene.materials["glass"] = {.permittivity = {3, 3, 3}};
    scene.sources[0].type = DipoleSource{{0, 0, step / 2}, {0, 0, 1}};
    scene.objects = {{.shape = Sphere{{0, 0, step / 2}, 0.066}, .material = "glass"}};
    scene.frequencies = {0.75e9};
    scene.waveform = {RickerWaveform{1e9}};
    scene.monitors = {{"emitted", EmissionMonitor{"dipole"}}};
    scene.run.decay = 1e-10;
    const double exact = theory::hertz_power(0.75e9) * theory::ball_enhancement(3, 0.066, 0.75e9);
    return solve(scene).table("emitted")["power"][0] / exact - 1;
  };
  const double coarse = error(0.01);
  const double fine = error(0.005);
  EXPECT_NEAR(fine, 0, 0.02);
  EXPECT_NEAR(2 * fine - coarse, 0, 0.003);
}

TEST_P(Dipole, IsTheSameInFloat32AtAnyScale) {
  const auto purcell = [&](double scale, double amplitude) {
    SceneSpec scene{
        .domain = {{-4 * scale, -4 * scale, -4 * scale}, {4 * scale, 4 * scale, 4 * scale}},
        .grid = {.step = Vec3{scale, scale, scale}},
        .frequencies = {1e7 / scale},
        .sources = {{"d", DipoleSource{{}, {0, 1, 0}}, amplitude}},
        .monitors = {{"emitted", EmissionMonitor{"d"}}}};
    return solve(scene).table("emitted")["purcell"][0];
  };
  const double usual = purcell(1, 1);
  EXPECT_NEAR(purcell(1e-10, 1e12), usual, 1e-4);
  EXPECT_NEAR(purcell(1e4, 1e-25), usual, 1e-4);
}

TEST_P(Dipole, AFieldsMonitorHoldsWhatProbesSeeAtItsPoints) {
  SceneSpec scene = dipole_scene(8);
  scene.boundaries = {.x = Boundary{BoundaryType::periodic}, .y_high = Boundary{BoundaryType::pmc}};
  scene.monitors = {{"plane", FieldsMonitor{Vec3{-0.04, -0.025, 0.013}, Vec3{0.04, 0.04, 0.013}}},
                    {"inside", ProbeMonitor{{-0.01, 0.02, 0.013}}},
                    {"corner", ProbeMonitor{{0.04, 0.04, 0.013}}}};
  const Result result = solve(scene, {.shards = 3});
  for (int c = 0; c < 6; ++c) {
    const std::string name = kComponentNames[c];
    const Volume re = result.read("plane", name + "_re", {.frame = 2});
    const Volume im = result.read("plane", name + "_im", {.frame = 2});
    ASSERT_EQ(re.values.size(), 9 * 7);
    EXPECT_NEAR(re.coordinates[1].front(), -0.02, 1e-12);
    EXPECT_EQ(re.coordinates[2], std::vector{0.013});
    const double tolerance = 1e-5 * abs(phasor(result.table("inside"), c < 3 ? "Ez" : "Hx", 2));
    EXPECT_LT(
        abs(Complex(re.at(3, 4, 0), im.at(3, 4, 0)) - phasor(result.table("inside"), name, 2)),
        tolerance);
    EXPECT_LT(
        abs(Complex(re.at(8, 6, 0), im.at(8, 6, 0)) - phasor(result.table("corner"), name, 2)),
        tolerance);
  }
}

YEE_ON_EVERY_DEVICE(Dipole);

}  // namespace
}  // namespace yeescope::test
