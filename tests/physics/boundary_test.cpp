#include "support/contents.h"
#include "support/layered.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Faces : public OnDevice {
 protected:
  static void expect_quiet(double reflection, const std::string& name) {
    const double decibels = 20 * std::log10(reflection);
    RecordProperty(name + "_db", std::to_string(decibels));
    EXPECT_LT(decibels, -60) << name;
  }
};

// The reference is a domain so large that nothing returns from its walls in time.
TEST_P(Faces, CpmlReflectsLessThanMinus60DecibelsAtFacesEdgesAndCorners) {
  for (const bool substrate : {false, true}) {
    const auto traces = [&](int cells, BoundaryType faces) {
      SceneSpec scene = dipole_scene(cells);
      scene.boundaries.fallback = {faces};
      scene.waveform = {RickerWaveform{1.2e9}};
      scene.materials["substrate"] = {.permittivity = {3, 3, 3}};
      if (substrate) {
        scene.objects = {{.shape = Box{{-9, -9, -9}, {9, 9, -0.02}}, .material = "substrate"}};
      }
      scene.monitors = {{"face", TimeProbeMonitor{{0.08, 0, 0.005}}},
                        {"edge", TimeProbeMonitor{{0.08, -0.08, 0.005}}},
                        {"corner", TimeProbeMonitor{{-0.08, 0.08, -0.075}}}};
      scene.run.steps = 215;
      return solve(scene);
    };
    const Result absorbed = traces(20, BoundaryType::cpml);
    const Result open = traces(124, BoundaryType::pec);
    for (const std::string name : {"face", "edge", "corner"}) {
      expect_quiet(relative_difference(open.table(name)["Ez"], absorbed.table(name)["Ez"]),
                   name + (substrate ? "_substrate" : ""));
    }
  }
}

TEST_P(Faces, CpmlReflectsLessThanMinus60DecibelsOverTwoDecades) {
  for (int axis = 0; axis < 3; ++axis) {
    const Layered line{.axis = axis};
    SceneSpec scene = line.scene();
    scene.frequencies = {0.3e9, 1e9, 3e9, 10e9, 30e9};
    scene.monitors = {
        {"fields", FieldsMonitor{line.min(0.005), line.min(line.high), {line.electric()}}}};
    const Result result = solve(scene);
    for (std::size_t frame = 0; frame < scene.frequencies.size(); ++frame) {
      const auto part = [&](const char* suffix) {
        return result.read("fields", line.electric_name() + std::string(suffix), {.frame = frame})
            .values;
      };
      const std::vector<double> re = part("_re");
      const std::vector<double> im = part("_im");
      // On the grid, a wave that only travels forward turns by this angle from line to line.
      const double courant = 299792458 * result.summary().time_step / line.step;
      const Complex turn =
          std::polar(1.0, 2 * std::asin(std::sin(std::numbers::pi * scene.frequencies[frame] *
                                                 result.summary().time_step) /
                                        courant));
      const Complex here(re[10], im[10]);
      const Complex next(re[11], im[11]);
      expect_quiet(abs(here * turn - next) / abs(next - here / turn),
                   "band_" + std::to_string(frame));
    }
  }
}

TEST_P(Faces, CpmlIsMatchedToWhatLiesAtTheFace) {
  const Layered line;
  SceneSpec plain = line.scene();
  plain.monitors = {{"field", ProbeMonitor{line.min(0.03)}}};
  SceneSpec covered = plain;
  covered.materials["water"] = {.permittivity = {80, 80, 80}};
  covered.background = "water";
  covered.objects = {{.shape = Box{plain.domain.min, plain.domain.max}, .material = "vacuum"}};
  EXPECT_LT(abs(phasor(solve(covered).table("field"), "Ex", 0) /
                    phasor(solve(plain).table("field"), "Ex", 0) -
                1.0),
            1e-5);
}

TEST_P(Faces, AMetalObjectEqualsAWallForPointsOnItsSurface) {
  SceneSpec wall = dipole_scene(8);
  wall.domain.min[2] = 0;
  wall.boundaries = {.fallback = {BoundaryType::cpml, 4}, .z_low = Boundary{BoundaryType::pec}};
  wall.sources[0].type = DipoleSource{{0, 0, 0.002}, {1, 0, 1}};
  wall.monitors = {{"trace", TimeProbeMonitor{{0.013, 0.02, 0}}}};
  wall.run.steps = 300;
  const Table expected = solve(wall).table("trace");
  for (const double bottom : {-0.02, 0.0}) {
    SceneSpec object = wall;
    object.domain.min[2] = -0.02;
    object.objects = {{.shape = Box{{-1, -1, bottom}, {1, 1, 0}}, .material = "pec"}};
    // A point on a sheet lies on both of its sides, and reads their mean.
    std::get<TimeProbeMonitor>(object.monitors[0].type).position[2] = bottom < 0 ? 0 : 1e-7;
    const Table found = solve(object).table("trace");
    for (const char* name : {"Ez", "Hx", "Hy"}) {
      EXPECT_LT(relative_difference(expected[name], found[name]), 1e-4) << name;
    }
  }
}

TEST_P(Faces, APeriodicCellIsTheSameWhereverItsSeamLies) {
  const auto trace = [&](const Vec3& shift) {
    SceneSpec scene = dipole_scene(8);
    scene.boundaries.fallback = {BoundaryType::periodic};
    const auto moved = [&](const Vec3& point) {
      Vec3 wrapped;
      for (int a = 0; a < 3; ++a) wrapped[a] = std::remainder(point[a] + shift[a], 0.08);
      return wrapped;
    };
    // The block ends on the seams once it is shifted, and the dipole straddles them.
    const Vec3 min = moved({-0.02, -0.03, -0.024});
    scene.materials["glass"] = {.permittivity = {2, 3, 4}, .permeability = {2, 1, 1}};
    scene.objects = {
        {.shape = Box{min, {min[0] + 0.02, min[1] + 0.03, min[2] + 0.024}}, .material = "glass"}};
    scene.sources[0].type = DipoleSource{moved({0.002, -0.003, 0.001}), {1, 1, 1}};
    scene.monitors = {{"trace", TimeProbeMonitor{moved({-0.001, 0.004, 0.017})}}};
    scene.run.steps = 300;
    return solve(scene).table("trace");
  };
  const Table centred = trace({});
  const Table shifted = trace({0.04, 0.04, 0.04});
  for (const char* name : kComponentNames) {
    EXPECT_LT(relative_difference(centred[name], shifted[name]), 1e-4) << name;
  }
}

TEST_P(Faces, WallsEqualTheMirroredScene) {
  for (const BoundaryType wall : {BoundaryType::pec, BoundaryType::pmc}) {
    const double sign = wall == BoundaryType::pec ? -1 : 1;
    SceneSpec whole = dipole_scene(8);
    whole.boundaries.fallback.layers = 4;
    whole.sources = {{.type = DipoleSource{{0.003, 0.01, 0.004}, {1, 1, 1}}},
                     {.type = DipoleSource{{-0.003, 0.01, 0.004}, {-sign, sign, sign}}}};
    whole.monitors = {{"trace", TimeProbeMonitor{{0.002, -0.013, 0.02}}}};
    whole.run = {.steps = 300, .precision = Precision::float64};
    SceneSpec half = whole;
    half.domain.min[0] = 0;
    half.boundaries.x_low = Boundary{wall};
    half.sources.pop_back();
    const Table expected = solve(whole).table("trace");
    const Table found = solve(half).table("trace");
    for (const char* name : kComponentNames) {
      EXPECT_LT(relative_difference(expected[name], found[name]), 1e-10) << name;
    }
  }
}

YEE_ON_EVERY_DEVICE(Faces);

}  // namespace
}  // namespace yeescope::test
