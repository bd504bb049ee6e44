// The mode solver against theory.

#include <algorithm>

#include "modes/guides.h"

namespace yeescope::test {
namespace {

double index_of(const PlaneModes& modes, int mode, double frequency) {
  return modes.figures(mode, frequency).effective_index.real();
}

const std::vector<Complex>& field_of(const ModeProfile& profile, Component component) {
  return profile.fields[static_cast<std::size_t>(component)];
}

// A slab of ε = 9 and 4 mm in air, on lines that are five times closer in it than far from it.
SceneSpec graded_slab() {
  SceneSpec scene{.grid = {.y = {0, 1e-4}, .z = {0, 1e-4, 2e-4}},
                  .boundaries = {.y = Boundary{BoundaryType::periodic}},
                  .frequencies = {14e9, 17e9, 21e9},
                  .materials = {{"core", {.permittivity = {9, 9, 9}}}}};
  for (int n = -100; n <= 100; ++n) scene.grid.x.push_back(6e-5 * n + 2e-8 * n * n * n);
  scene.domain = {{scene.grid.x.front(), 0, 0}, {scene.grid.x.back(), 1e-4, 2e-4}};
  scene.objects = {{"", Box{{-2e-3, 0, 0}, {2e-3, 1e-4, 2e-4}}, "core"}};
  return scene;
}

// The root of  κ tan(κd/2) = contrast · γ,  where the contrast is 1 for TE and ε for TM.
double slab_index(double frequency, double contrast) {
  double low = 1;
  double high = 3;
  while (high - low > 1e-13) {
    const double n = (low + high) / 2;
    const double inside = std::sqrt(9 - n * n);
    const double phase = std::atan(contrast * std::sqrt(n * n - 1) / inside);
    (vacuum_wavenumber(frequency) * inside * 2e-3 > phase ? low : high) = n;
  }
  return low;
}

TEST(ModeSolver, FollowsASlabsDispersionRelationOnAGradedGrid) {
  const PlaneModes modes = modes_across(graded_slab(), 2);
  for (const double f : {14e9, 15.1e9, 19.7e9, 21e9}) {
    for (int mode = 0; mode < 2; ++mode) {
      const auto exact = [&](double at) { return slab_index(at, mode == 0 ? 1 : 9); };
      const ModeFigures figures = modes.figures(mode, f);
      EXPECT_NEAR(figures.effective_index.real(), exact(f), 1e-3);
      EXPECT_NEAR(figures.group_index, exact(f) + (exact(1.001 * f) - exact(0.999 * f)) / 0.002,
                  5e-3);
      EXPECT_NEAR(figures.polarization[1 - mode], 1, 1e-9);
      EXPECT_EQ(figures.loss, 0);
    }
  }
}

TEST(ModeSolver, InterpolatesWhatASolveWouldGive) {
  SceneSpec scene = graded_slab();
  const PlaneModes broad = modes_across(scene, 2);
  scene.frequencies = {14.4e9};
  const PlaneModes alone = modes_across(scene, 2);
  for (int mode = 0; mode < 2; ++mode) {
    EXPECT_NEAR(index_of(broad, mode, 14.4e9), index_of(alone, mode, 14.4e9), 1e-5);
    const Component main = mode == 0 ? Component::ey : Component::ex;
    const auto expected = field_of(alone.profile(mode, 14.4e9), main);
    const auto found = field_of(broad.profile(mode, 14.4e9), main);
    for (const std::size_t n : {60, 80, 100, 125}) {
      EXPECT_LT(std::abs(found[n] / expected[n] - 1.0), 1e-3);
    }
  }
}

// TE10 has Ey = E₀ sin(πx/a), with P = E₀² a b n / 4Z₀, and Hx = −n Ey / Z₀.
TEST(ModeSolver, GivesTheFieldsOfWr90) {
  constexpr double kWide = 22.86e-3;
  const PlaneModes modes = modes_across(wr90(), 2);
  for (const double f : modes.frequencies()) {
    const double ratio = kLightSpeed / (2 * kWide * f);
    const double n = std::sqrt(1 - ratio * ratio);
    EXPECT_NEAR(index_of(modes, 0, f), n, 1e-3);
    EXPECT_NEAR(modes.figures(0, f).group_index, 1 / n, 3e-3);
    EXPECT_TRUE(modes.figures(1, f).cut_off);
    const double peak = std::sqrt(4 * kVacuumImpedance / (kWide * 10.16e-3 * n));
    const ModeProfile profile = modes.profile(0, f);
    for (const std::size_t i : {1, 8, 14}) {
      const double angle = kPi * modes.coordinates()[0][i] / kWide;
      const auto at = [&](Component c) { return field_of(profile, c)[i * 8 + 3] / peak; };
      EXPECT_LT(std::abs(at(Component::ey) - std::sin(angle)), 0.01);
      EXPECT_LT(std::abs(at(Component::hx) * kVacuumImpedance + n * std::sin(angle)), 0.01);
      EXPECT_LT(
          std::abs(at(Component::hz) * kVacuumImpedance + Complex(0, ratio * std::cos(angle))),
          0.01);
    }
  }
}

TEST(ModeSolver, GivesTheLossOfAFillingThatConductsOrRelaxes) {
  SceneSpec scene = wr90();
  scene.materials["fill"] = {.permittivity = {2, 2, 2},
                             .conductivity = {0.02, 0.02, 0.02},
                             .poles = {{DebyePole{0.5, 1e-11}}}};
  scene.background = "fill";
  const PlaneModes modes = modes_across(scene, 1);
  for (const double f : modes.frequencies()) {
    const double omega = 2 * kPi * f;
    const Complex permittivity =
        Complex(2, 0.02 / (omega * kVacuumPermittivity)) + 0.5 / Complex(1, -omega * 1e-11);
    const Complex n = std::sqrt(permittivity - std::pow(kLightSpeed / (2 * 22.86e-3 * f), 2));
    EXPECT_LT(std::abs(modes.figures(0, f).effective_index - n), 1e-3);
    EXPECT_NEAR(modes.figures(0, f).loss / (8.686 * vacuum_wavenumber(f) * n.imag()), 1, 0.01);
  }
}

// α = Rs (1 + 2 (b/a) (fc/f)²) / (Z₀ b n)
TEST(ModeSolver, GivesTheLossOfCopperWalls) {
  SceneSpec scene = wr90();
  scene.materials["copper"] = {.conductivity = {5.8e7, 5.8e7, 5.8e7}, .surface_impedance = true};
  scene.objects = {{"", Box{scene.domain.min, scene.domain.max}, "vacuum"}};
  scene.background = "copper";
  scene.domain = {millimetres(-1.27, -1.27, 0), millimetres(24.13, 11.43, 10.16)};
  const PlaneModes modes = modes_across(scene, 1);
  for (const double f : modes.frequencies()) {
    const double resistance = std::sqrt(vacuum_wavenumber(f) * kVacuumImpedance / (2 * 5.8e7));
    const double ratio = std::pow(kLightSpeed / (2 * 22.86e-3 * f), 2);
    const double nepers = resistance * (1 + 2 * 10.16 / 22.86 * ratio) /
                          (kVacuumImpedance * 10.16e-3 * std::sqrt(1 - ratio));
    EXPECT_NEAR(modes.figures(0, f).loss / (8.686 * nepers), 1, 0.03);
  }
}

// Between plates of the impedance Z a square, n² / ε = 1 + 2iZ / (k Z₀ b). For a foil of thickness
// t with nothing behind it, Z = (γ / σ) coth γt, where γ = (1 − i) / δ.
TEST(ModeSolver, GivesTheLossOfFoilsThatLetFieldThrough) {
  for (const double thickness : {2e-7, 3e-6, 2e-5}) {
    SceneSpec scene = pipe(millimetres(0.5, 41, 1), millimetres(0.5, 0.5, 0.5), {1e9, 2e9});
    scene.boundaries.x = Boundary{BoundaryType::periodic};
    scene.materials["core"] = {.permittivity = {4, 4, 4}};
    scene.materials["foil"] = {
        .conductivity = {5.8e7, 5.8e7, 5.8e7}, .surface_impedance = true, .thickness = thickness};
    scene.objects = {{"", Box{millimetres(0, 20, 0), millimetres(0.5, 21, 1)}, "core"},
                     {"", Box{millimetres(0, 20, 0), millimetres(0.5, 20, 1)}, "foil"},
                     {"", Box{millimetres(0, 21, 0), millimetres(0.5, 21, 1)}, "foil"}};
    const PlaneModes modes = modes_across(scene, 1);
    for (const double f : modes.frequencies()) {
      const double k = vacuum_wavenumber(f);
      const Complex rate = std::sqrt(Complex(0, -k * kVacuumImpedance * 5.8e7));
      const Complex square = rate / (5.8e7 * std::tanh(rate * thickness));
      const Complex n =
          2.0 * std::sqrt(1.0 + Complex(0, 2) * square / (k * kVacuumImpedance * 1e-3));
      EXPECT_NEAR(index_of(modes, 0, f), n.real(), 1e-3) << thickness;
      EXPECT_NEAR(modes.figures(0, f).loss / (8.686 * k * n.imag()), 1, 0.02) << thickness;
    }
  }
}

// With 1 W in Z = (Z₀ / 2πn) ln(b/a), the field is √(2Z) / (r ln(b/a)).
TEST(ModeSolver, FindsTheTemModeOfAConformalCoax) {
  SceneSpec scene = pipe(millimetres(8, 8, 0.4), millimetres(0.2, 0.2, 0.2), {1e7, 3e8, 6e9});
  scene.materials["ptfe"] = {.permittivity = {2.1, 2.1, 2.1}};
  scene.background = "pec";
  const auto rod = [](double radius) {
    return Cylinder{millimetres(4, 4, -1), millimetres(4, 4, 1), radius};
  };
  scene.objects = {{"", rod(3.7e-3), "ptfe"}, {"", rod(1.1e-3), "pec"}};
  const PlaneModes modes = modes_across(scene, 1);
  const double logarithm = std::log(3.7 / 1.1);
  const double impedance = kVacuumImpedance / (2 * kPi * std::sqrt(2.1)) * logarithm;
  for (const double f : modes.frequencies()) {
    EXPECT_NEAR(index_of(modes, 0, f), std::sqrt(2.1), 0.01);
    EXPECT_NEAR(modes.figures(0, f).polarization[0], 0.5, 1e-3);
    const double x = modes.coordinates()[0][8] - 4e-3;
    const double y = modes.coordinates()[1][20] - 4e-3;
    EXPECT_NEAR(field_of(modes.profile(0, f), Component::ex)[8 * 40 + 20].real() * logarithm *
                    (x * x + y * y) / (-x * std::sqrt(2 * impedance)),
                1, 0.015);
  }
}

TEST(ModeSolver, PartsTheTemModesOfTwoStripsIntoEvenAndOdd) {
  SceneSpec scene = pipe(millimetres(14, 4, 1), millimetres(0.5, 0.5, 0.5), {1e9, 2e9});
  scene.objects = {{"", Box{millimetres(4, 2, 0), millimetres(6, 2, 1)}, "pec"},
                   {"", Box{millimetres(8, 2, 0), millimetres(10, 2, 1)}, "pec"}};
  const PlaneModes modes = modes_across(scene, 2);
  for (int mode = 0; mode < 2; ++mode) {
    EXPECT_NEAR(index_of(modes, mode, 1e9), 1, 1e-6);
    const auto ey = field_of(modes.profile(mode, 1e9), Component::ey);
    EXPECT_LT(std::abs(ey[9 * 8 + 2] / ey[18 * 8 + 2] - (mode == 0 ? -1.0 : 1.0)), 1e-5);
  }
}

TEST(ModeSolver, PartsDegenerateModesByPolarisationAndIntoTeAndTm) {
  const SceneSpec square = pipe(millimetres(20, 20, 4), millimetres(2, 2, 2), {12e9, 14e9});
  const PlaneModes modes = modes_across(square, 4);
  EXPECT_NEAR(modes.figures(0, 12e9).polarization[0], 1, 1e-9);
  EXPECT_NEAR(modes.figures(1, 12e9).polarization[1], 1, 1e-9);
  EXPECT_NEAR(modes_across(square, 1).figures(0, 14e9).polarization[0], 1, 1e-9);
  const auto size = [&](int mode, Component c) {
    return std::abs(field_of(modes.profile(mode, 14e9), c)[22]);
  };
  EXPECT_LT(size(2, Component::ez), 1e-6 * size(3, Component::ez));
  EXPECT_LT(size(3, Component::hz), 1e-6 * size(2, Component::hz));
}

// Ex sees ε = 4 and a width of 10 mm, and Ey sees ε = 2 and 20 mm. They cross at 9.2 GHz.
TEST(ModeSolver, FollowsAModeThatSinksBelowAnother) {
  SceneSpec scene = pipe(millimetres(20, 10, 1), millimetres(1, 0.5, 0.5), {7.8e9, 12e9});
  scene.materials["crystal"] = {.permittivity = {4, 2, 2}};
  scene.background = "crystal";
  const PlaneModes modes = modes_across(scene, 1);
  for (const double f : {7.8e9, 8.5e9, 12e9}) {
    EXPECT_NEAR(modes.figures(0, f).polarization[0], 1, 1e-9);
    EXPECT_NEAR(std::pow(index_of(modes, 0, f), 2), 4 - std::pow(kLightSpeed / (0.02 * f), 2),
                0.01);
  }
}

TEST(ModeSolver, CarriesABlochPhaseFromThePlanesCentre) {
  SceneSpec scene = graded_slab();
  scene.grid.y = {0, 1e-4, 3e-4, 4e-4};
  scene.domain.max[1] = std::get<Box>(scene.objects[0].shape).max[1] = 4e-4;
  scene.boundaries.y = Boundary{.type = BoundaryType::bloch, .k = 300};
  const PlaneModes modes = modes_across(scene, 1);
  EXPECT_NEAR(std::hypot(index_of(modes, 0, 17e9), 300 / vacuum_wavenumber(17e9)),
              slab_index(17e9, 1), 1e-3);
  const auto ey = field_of(modes.profile(0, 17e9), Component::ey);
  EXPECT_NEAR(std::arg(ey[100 * 3 + 1]), 0, 1e-4);
  EXPECT_NEAR(std::arg(ey[100 * 3 + 2]), 300 * 1.5e-4, 1e-4);
}

TEST(ModeSolver, EndsInAMagneticWallWhereItReachesOne) {
  SceneSpec scene = wr90();
  scene.domain.max[0] /= 2;
  scene.boundaries.x_high = Boundary{BoundaryType::pmc};
  EXPECT_NEAR(index_of(modes_across(scene, 1), 0, 9.3e9),
              index_of(modes_across(wr90(), 1), 0, 9.3e9), 1e-7);
}

// Its index is far above that of the gap: tanh(γd/2) = −γ' / (ε' γ), for the metal's γ' and ε'.
TEST(ModeSolver, FindsAGapPlasmon) {
  SceneSpec scene{.domain = {{-1e-7, 0, 0}, {1e-7, 1e-9, 2e-9}},
                  .grid = {.step = Vec3{5e-10, 1e-9, 1e-9}},
                  .boundaries = {.y = Boundary{BoundaryType::periodic}},
                  .frequencies = {5e14},
                  .background = "metal",
                  .materials = {{"metal", {.poles = {{DrudePole{2e15, 0}}}}}},
                  .objects = {{"", Box{{-2e-9, 0, 0}, {2e-9, 1e-9, 2e-9}}, "vacuum"}}};
  const double n = index_of(modes_across(scene, 1), 0, 5e14);
  const double gap = std::sqrt(n * n - 1);
  EXPECT_GT(n, 4);
  EXPECT_NEAR(std::tanh(vacuum_wavenumber(5e14) * gap * 2e-9) * 15 * gap / std::sqrt(n * n + 15), 1,
              2e-3);
}

TEST(ModeSolver, GivesTheSameModesAlongAnyAxis) {
  const PlaneModes along_z = modes_across(bar_guide(2), 2);
  for (const int normal : {0, 1}) {
    const ModeFigures figures = modes_across(bar_guide(normal), 2, normal).figures(0, 19e9);
    EXPECT_NEAR(figures.effective_index.real(), index_of(along_z, 0, 19e9), 1e-7);
    EXPECT_NEAR(figures.polarization[normal + 1], along_z.figures(0, 19e9).polarization[0], 1e-6);
  }
}

}  // namespace
}  // namespace yeescope::test
