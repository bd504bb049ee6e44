// Small guides for the tests of modes. Lengths are in millimetres until they enter a scene.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "scene/constants.h"
#include "support/solving.h"
#include "yeescope/modes.h"

namespace yeescope::test {

/// The point that lies `w` along a normal, and `u` and `v` along the axes after it.
inline Vec3 across(int normal, double u, double v, double w) {
  Vec3 point{};
  point[(normal + 1) % 3] = u * 1e-3;
  point[(normal + 2) % 3] = v * 1e-3;
  point[normal] = w * 1e-3;
  return point;
}

inline Vec3 millimetres(double x, double y, double z) { return across(2, x, y, z); }

inline std::optional<Boundary>& faces_of(SceneSpec& scene, int axis) {
  return *std::array{&scene.boundaries.x, &scene.boundaries.y, &scene.boundaries.z}[axis];
}

/// The whole of the domain, at some distance along an axis.
inline Region whole_plane(const SceneSpec& scene, int normal, double w) {
  Region plane = scene.domain;
  plane.min[normal] = plane.max[normal] = w * 1e-3;
  return plane;
}

inline Source mode_source(const Region& plane, const Vec3& direction, int mode = 0) {
  return {.name = "launch", .type = ModeSource{plane.min, plane.max, direction, mode}};
}

inline Monitor mode_monitor(const std::string& name, const Region& plane, int modes = 1) {
  return {name, ModeMonitor{plane.min, plane.max, modes}};
}

/// A metal pipe along z, with absorbing ends.
inline SceneSpec pipe(const Vec3& size, const Vec3& step, std::vector<double> frequencies) {
  return {.domain = {{}, size},
          .grid = {.step = step},
          .boundaries = {.fallback = {BoundaryType::pec}, .z = Boundary{BoundaryType::cpml, 12}},
          .frequencies = std::move(frequencies)};
}

/// WR-90, over its band.
inline SceneSpec wr90(double length = 10.16) {
  return pipe(millimetres(22.86, 10.16, length), millimetres(1.27, 1.27, 1.27),
              {8.2e9, 9.3e9, 11.1e9, 12.4e9});
}

/// A bar of ε = 9 and 6 by 4 mm, in air, on cells of 1 mm. It is 12 mm long.
inline SceneSpec bar_guide(int normal) {
  return {.domain = {across(normal, -9, -8, 0), across(normal, 9, 8, 12)},
          .grid = {.step = millimetres(1, 1, 1)},
          .boundaries = {.fallback = {BoundaryType::cpml, 4}},
          .frequencies = {17e9, 18.3e9, 20e9},
          .materials = {{"core", {.permittivity = {9, 9, 9}}}},
          .objects = {{"bar", Box{across(normal, -3, -2, 0), across(normal, 3, 2, 12)}, "core"}}};
}

/// The modes across the middle of a scene.
inline PlaneModes modes_across(SceneSpec scene, int count, int normal = 2) {
  const double middle = (scene.domain.min[normal] + scene.domain.max[normal]) / 2;
  scene.monitors = {mode_monitor("modes", whole_plane(scene, normal, middle * 1e3), count)};
  return {Scene(scene), "monitors[0]"};
}

inline double vacuum_wavenumber(double frequency) { return 2 * kPi * frequency / kLightSpeed; }

/// A lossy, half-filled pipe on uneven lines. Across x there is a monitor on every line.
inline SceneSpec random_guide(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::lerp(low, high, std::ldexp(random(), -32));
  };
  const int normal = static_cast<int>(seed % 3);
  const int sign = seed % 2 == 0 ? 1 : -1;
  SceneSpec scene{.domain = {{}, millimetres(8, 8, 8)},
                  .boundaries = {.fallback = {BoundaryType::pec}},
                  .frequencies = {24e9, 25e9, 27e9}};
  for (std::vector<double>* lines : {&scene.grid.x, &scene.grid.y, &scene.grid.z}) {
    for (int n = 0; n <= 8; ++n) lines->push_back(1e-3 * (n % 8 == 0 ? n : n + between(-0.2, 0.2)));
  }
  faces_of(scene, normal) = Boundary{BoundaryType::cpml, 4};
  if (seed >= 3) faces_of(scene, (normal + 1) % 3) = Boundary{.type = BoundaryType::bloch, .k = 90};
  scene.materials["fill"] = {.permittivity = across(normal, 2e3, 5e3, 3e3),
                             .conductivity = {0.1, 0.1, 0.1}};
  scene.objects = {{"", Box{{}, across(normal, between(5, 7), between(3, 5), 8)}, "fill"}};
  scene.waveform = {RickerWaveform{25e9}};
  scene.sources = {
      mode_source(whole_plane(scene, normal, between(2, 6)), across(normal, 0, 0, sign * 1e3))};
  scene.sources[0].phase = 40.0 * seed;
  for (int n = 0; n <= 8; n += normal == 0 ? 1 : 4) {
    scene.monitors.push_back(mode_monitor(std::to_string(n), whole_plane(scene, normal, n), 2));
  }
  scene.run = {.steps = 400,
               .precision = seed == 2 ? Precision::float64 : Precision::float32,
               .save_fields = true};
  return scene;
}

}  // namespace yeescope::test
