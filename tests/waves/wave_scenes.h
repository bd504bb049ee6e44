// Small scenes for waves, in cells of about 1 cm and at 0.8 to 1.2 GHz.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "support/solving.h"
#include "support/theory.h"

namespace yeescope::test {

inline constexpr double kCell = 0.01;
inline constexpr double kDegree = theory::kTurn / 360;

inline Vec3 along_axis(int axis, double length, double across = 0) {
  Vec3 vector{across, across, across};
  vector[axis] = length;
  return vector;
}

inline Vec3 cube_corner(double cells) { return {cells * kCell, cells * kCell, cells * kCell}; }

/// Open space, `half` cells to each side of the origin.
inline SceneSpec open_space(int half) {
  return {.domain = {cube_corner(-half), cube_corner(half)},
          .grid = {.step = cube_corner(1)},
          .boundaries = {.fallback = {BoundaryType::cpml, 6}},
          .frequencies = {0.8e9, 1e9, 1.2e9},
          .run = {.decay = 1e-9}};
}

inline Source wave_box(double half, const Vec3& direction, const WavePolarization& polarization) {
  return {.type = PlaneWaveSource{cube_corner(-half), cube_corner(half), direction, polarization}};
}

/// A periodic column along an axis, from −20 to 20 cells and `width` cells wide, with a wave that
/// starts 10 cells before the origin, and the fluxes "ahead" and "behind".
inline SceneSpec wave_column(int axis, int sign, const WavePolarization& polarization,
                             int width = 1) {
  const auto low = [&](double cells) { return along_axis(axis, cells * kCell); };
  const auto high = [&](double cells) { return along_axis(axis, cells * kCell, width * kCell); };
  SceneSpec scene = open_space(1);
  scene.domain = {low(-20), high(20)};
  scene.boundaries.fallback = {BoundaryType::periodic};
  *std::array{&scene.boundaries.x, &scene.boundaries.y, &scene.boundaries.z}[axis] =
      Boundary{BoundaryType::cpml, 30};
  scene.sources = {{.type = PlaneWaveSource{low(-10 * sign), high(-10 * sign),
                                            along_axis(axis, sign), polarization}}};
  scene.monitors = {{"ahead", FluxMonitor{low(12 * sign), high(12 * sign)}},
                    {"behind", FluxMonitor{low(-15 * sign), high(-15 * sign)}}};
  return scene;
}

/// Lines from −half to half cells, whose spacing swells and shrinks by a third.
inline std::vector<double> graded_lines(int half, double shift) {
  std::vector<double> lines;
  for (int n = -half; n <= half; ++n) {
    const double swell = std::sin(theory::kTurn * n / (2 * half)) * std::cos(shift + 0.3 * n);
    lines.push_back(kCell * (n + 0.6 * swell));
  }
  return lines;
}

inline double largest_magnitude(const Table& table, const std::vector<std::string>& columns) {
  double largest = 0;
  for (const std::string& column : columns) {
    for (const double value : table[column]) largest = std::max(largest, std::abs(value));
  }
  return largest;
}

/// Every kind of source, on planes across each axis, in real and complex fields.
inline std::vector<SceneSpec> driven_scenes() {
  SceneSpec base = open_space(5);
  base.grid = {.x = graded_lines(5, 0), .y = graded_lines(5, 0), .z = graded_lines(5, 2)};
  base.boundaries.fallback.layers = 3;
  base.frequencies = {2e9, 3e9};
  base.waveform = {RickerWaveform{2.5e9}};
  base.materials["glass"] = {.permittivity = {2, 2, 2}};
  base.objects = {{"", Sphere{{}, 1.2 * kCell}, "glass"}};
  base.monitors = {{"out", FluxMonitor{cube_corner(-4), cube_corner(4)}},
                   {"point", TimeProbeMonitor{cube_corner(1.3)}}};
  base.run = {.steps = 301, .save_fields = true};
  const auto plane = [](int axis, double cells) {
    return PlaneWaveSource{along_axis(axis, cells * kCell, -5 * kCell),
                           along_axis(axis, cells * kCell, 5 * kCell),
                           along_axis(axis, cells < 0 ? 1 : -1), Incidence::p};
  };
  std::vector scenes(4, base);

  const PlaneWaveSource across_y = plane(1, 4);
  scenes[0].sources = {
      wave_box(3, {1, -2, 3}, Incidence::s),
      {.type = GaussianBeamSource{across_y.min, across_y.max, {1, -3, 0}, Incidence::p, 0.1}},
      {.type = DipoleSource{cube_corner(0.3), {1, 2, 3}, true}, .amplitude = 1e-3},
      {.type = DipoleSource{{}, {0, 1, 1}, false, kCell}, .amplitude = 1e-5}};

  scenes[1].boundaries.symmetry = {.x = MirrorPlane::magnetic, .y = MirrorPlane::electric};
  scenes[1].materials["glass"].magnetic_poles = {{LorentzPole{1, 4e9, 1e9}}};
  scenes[1].sources = {wave_box(3, {0, 0, -1}, Vec3{0, 1, 0})};
  scenes[1].run.precision = Precision::float64;

  scenes[2].boundaries.x = {BoundaryType::bloch, {}, 11};
  scenes[2].boundaries.y = {BoundaryType::bloch, {}, -7};
  scenes[2].sources = {
      {.type = plane(2, -3)},
      {.type = DipoleSource{along_axis(0, 4.8 * kCell), {1, 1, 1}, true}, .amplitude = 1e-3}};

  scenes[3].boundaries.fallback = {BoundaryType::periodic};
  scenes[3].waveform = {ContinuousWaveform{.frequency = 3e9, .ramp = 1}};
  scenes[3].sources = {{.type = plane(0, -5), .phase = 70}, {.type = plane(1, 3)}};
  return scenes;
}

}  // namespace yeescope::test
