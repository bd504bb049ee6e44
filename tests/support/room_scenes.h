#pragma once

#include <numbers>

#include "yeescope/scene_spec.h"

namespace yeescope::test {

/// A room in which a frequency is its own wavenumber.
inline SceneSpec room_scene(Room room, double wavenumber) {
  SceneSpec scene;
  scene.solver = Solver::helmholtz;
  room.speed = 2 * std::numbers::pi;
  scene.room = std::move(room);
  scene.frequencies = {wavenumber};
  return scene;
}

/// Off the origin, with no symmetry, two frequencies, and every point of its monitors inside.
inline SceneSpec small_room() {
  SceneSpec scene = room_scene({.shape = RoundedBoxWall{{1, 0.9, 0.8}, {5, 0, -1}, 4},
                                .source = {5.1, -0.1, -0.9},
                                .admittance = 0.3,
                                .patches = 2,
                                .order = 3,
                                .tolerance = 1e-5},
                               2);
  scene.frequencies = {1.5, 2};
  scene.grid.step = Vec3{0.3, 0.3, 0.3};
  scene.monitors = {{"probe", ProbeMonitor{{4.3, 0.2, -1.1}}},
                    {"block", FieldsMonitor{Vec3{4.4, -0.5, -1.3}, Vec3{5.6, 0.5, -0.7}}}};
  return scene;
}

}  // namespace yeescope::test
