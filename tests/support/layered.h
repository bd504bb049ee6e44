#pragma once

#include "yeescope/scene_spec.h"

namespace yeescope::test {

/// A one-dimensional problem along any axis: a sheet of 1 A/m at the origin, polarised along the
/// next axis, in a periodic column one cell wide.
struct Layered {
  int axis = 2;
  double step = 1e-3;
  double low = -0.02;
  double high = 0.06;

  [[nodiscard]] Component electric() const { return static_cast<Component>((axis + 1) % 3); }
  [[nodiscard]] const char* electric_name() const { return kComponentNames[(axis + 1) % 3]; }
  [[nodiscard]] Vec3 corner(double along, double across) const {
    Vec3 point{across, across, across};
    point[axis] = along;
    return point;
  }
  [[nodiscard]] Vec3 min(double along) const { return corner(along, 0); }
  [[nodiscard]] Vec3 max(double along) const { return corner(along, step); }

  [[nodiscard]] SceneSpec scene() const {
    Vec3 polarization{};
    polarization[(axis + 1) % 3] = 1;
    SceneSpec spec{.domain = {min(low), max(high)},
                   .grid = {.step = Vec3{step, step, step}},
                   .boundaries = {.fallback = {BoundaryType::periodic}},
                   .frequencies = {2e9, 3e9, 4e9, 5e9},
                   .sources = {{.type = CurrentSource{min(0), max(0), polarization}}},
                   .run = {.decay = 1e-12}};
    *std::array{&spec.boundaries.x, &spec.boundaries.y, &spec.boundaries.z}[axis] = Boundary{};
    return spec;
  }
};

}  // namespace yeescope::test
