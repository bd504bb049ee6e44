#include "support/layered.h"
#include "support/solving.h"
#include "support/theory.h"

namespace yeescope::test {
namespace {

class Slabs : public OnDevice {
 protected:
  static constexpr double kProbe = 0.048;

  static SceneSpec slab_scene(const Layered& line, const Material& material, double from,
                              double to) {
    SceneSpec scene = line.scene();
    scene.materials["slab"] = material;
    scene.objects = {{.shape = Box{line.min(from), line.max(to)}, .material = "slab"}};
    scene.monitors = {{"field", ProbeMonitor{line.min(kProbe), {line.electric()}}},
                      {"through", FluxMonitor{line.min(kProbe), line.max(kProbe)}}};
    return scene;
  }

  // A sheet of 1 A/m launches −η/2 to each side.
  static Complex exact_field(Complex permittivity, double permeability, double thickness,
                             double f) {
    return -theory::kEta / 2 * theory::slab_transmission(permittivity, permeability, thickness, f) *
           std::exp(theory::kI * theory::wavenumber(f) * (kProbe - thickness));
  }
};

TEST_P(Slabs, ALossyAnisotropicOneFollowsAiryAlongEveryAxis) {
  const Material material{{2, 3, 4}, {1.5, 1, 2}, {0.05, 0.1, 0.2}};
  for (int axis = 0; axis < 3; ++axis) {
    const Layered line{.axis = axis, .step = 0.5e-3};
    const SceneSpec scene = slab_scene(line, material, 0.0101, 0.0303);
    const Result result = solve(scene);
    for (std::size_t row = 0; row < scene.frequencies.size(); ++row) {
      const double f = scene.frequencies[row];
      const Complex permittivity(
          material.permittivity[(axis + 1) % 3],
          material.conductivity[(axis + 1) % 3] * theory::kEta / theory::wavenumber(f));
      const Complex exact =
          exact_field(permittivity, material.permeability[(axis + 2) % 3], 0.0202, f);
      EXPECT_LT(abs(phasor(result.table("field"), line.electric_name(), row) / exact - 1.0), 0.005);
      const double power = norm(exact) / (2 * theory::kEta) * line.step * line.step;
      EXPECT_NEAR(result.table("through")["power"][row] / power, 1, 0.005);
    }
  }
}

TEST_P(Slabs, WithFacesOffTheLinesConvergeAtSecondOrder) {
  std::vector<double> errors;
  for (const double step : {2e-3, 1e-3, 0.5e-3, 0.25e-3}) {
    // Thirds of a cell are never lines, however often the cells are halved.
    const Layered line{.axis = 0, .step = step};
    SceneSpec scene = slab_scene(line, {.permittivity = {6, 6, 6}}, 0.032 / 3, 0.076 / 3);
    scene.run.precision = Precision::float64;
    const Complex field = phasor(solve(scene).table("field"), line.electric_name(), 2);
    errors.push_back(abs(field / exact_field(6, 1, 0.044 / 3, scene.frequencies[2]) - 1.0));
  }
  for (std::size_t n = 1; n < errors.size(); ++n) {
    const double order = std::log2(errors[n - 1] / errors[n]);
    RecordProperty("order_" + std::to_string(n), std::to_string(order));
    EXPECT_NEAR(order, 2, 0.15);
  }
}

// A stack far finer than the wavelength is a crystal whose permittivity along its normal is the
// harmonic mean. A mean that ignored the normal would be wrong here by a tenth.
TEST_P(Slabs, AFineStackIsInSeriesAlongItsNormal) {
  const Layered line{.axis = 2, .step = 0.5e-3};
  SceneSpec scene = slab_scene(line, {.permittivity = {9, 9, 9}}, 0.01, 0.03);
  std::get<Box>(scene.objects[0].shape).max[0] = 0.4 * line.step;
  const Complex field = phasor(solve(scene).table("field"), "Ex", 3);
  EXPECT_LT(abs(field / exact_field(1 / (0.4 / 9 + 0.6), 1, 0.02, scene.frequencies[3]) - 1.0),
            0.003);
}

TEST_P(Slabs, AConductingFilmDoesNotStopTheFieldNormalToIt) {
  const Layered line{.axis = 2};
  for (const double conductivity : {100.0, 2650.0, 5.8e7}) {
    SceneSpec scene =
        slab_scene(line, {.conductivity = {conductivity, conductivity, conductivity}}, 0.01, 0.04);
    std::get<Box>(scene.objects[0].shape).max[0] = 1e-3 * line.step;
    const Complex field = phasor(solve(scene).table("field"), "Ex", 3);
    EXPECT_LT(abs(field / exact_field(1, 1, 0, scene.frequencies[3]) - 1.0), 0.005) << conductivity;
  }
}

TEST_P(Slabs, AMetalSheetARoundingErrorOffALineIsAMirror) {
  for (int axis = 0; axis < 3; ++axis) {
    const Layered line{.axis = axis};
    SceneSpec scene = line.scene();
    scene.objects = {
        {.shape = Box{line.min(0.02 + 4e-10), line.max(0.02 + 4e-10)}, .material = "pec"}};
    scene.monitors = {{"front", ProbeMonitor{line.min(-0.01)}},
                      {"behind", ProbeMonitor{line.min(0.03)}}};
    const Result result = solve(scene);
    const Complex travel = theory::kI * theory::wavenumber(scene.frequencies[1]);
    const Complex exact = -theory::kEta / 2 * (std::exp(travel * 0.01) - std::exp(travel * 0.05));
    EXPECT_LT(abs(phasor(result.table("front"), line.electric_name(), 1) / exact - 1.0), 0.002);
    EXPECT_EQ(phasor(result.table("behind"), line.electric_name(), 1), 0.0);
  }
}

TEST_P(Slabs, AVolumeCurrentIsASumOfSheets) {
  const Layered line{.axis = 0};
  constexpr double kHalf = 0.0063;
  SceneSpec scene = line.scene();
  scene.sources[0].type = CurrentSource{line.min(-kHalf), line.max(kHalf), {0, 1, 0}};
  scene.monitors = {{"field", ProbeMonitor{line.min(0.03)}}};
  const double k = theory::wavenumber(scene.frequencies[2]);
  const Complex exact = -theory::kEta * std::sin(k * kHalf) / k * std::exp(theory::kI * k * 0.03);
  EXPECT_LT(abs(phasor(solve(scene).table("field"), "Ey", 2) / exact - 1.0), 0.003);
}

YEE_ON_EVERY_DEVICE(Slabs);

}  // namespace
}  // namespace yeescope::test
