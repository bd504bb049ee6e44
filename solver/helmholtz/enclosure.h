#pragma once

#include <string>
#include <vector>

#include "helmholtz/wall.h"
#include "yeescope/scene.h"

namespace yeescope::helmholtz {

/// A `probe`, which is one point, or a `fields` monitor.
struct RoomMonitor {
  std::string name;
  bool is_table = false;
  Coordinates lattice{};  ///< In metres.

  [[nodiscard]] Index size() const {
    return std::ssize(lattice[0]) * std::ssize(lattice[1]) * std::ssize(lattice[2]);
  }
  /// x is fastest.
  [[nodiscard]] Vec3 point(Index n) const {
    const Index row = n / std::ssize(lattice[0]);
    return {lattice[0][n % std::ssize(lattice[0])], lattice[1][row % std::ssize(lattice[1])],
            lattice[2][row / std::ssize(lattice[1])]};
  }
};

/// A room's scene, checked against its wall. It knows nothing of devices.
struct Enclosure {
  /// Throws `InputError`.
  explicit Enclosure(Scene given);

  /// Over the wall's unit of length.
  [[nodiscard]] double wavenumber(double frequency) const;
  [[nodiscard]] double nodes_per_wavelength() const;
  [[nodiscard]] Index monitor_points() const;

  Scene scene;
  Room spec;
  Wall wall;
  Point source;
  std::vector<RoomMonitor> monitors;
  std::vector<std::string> warnings;
};

/// The shortest, in metres.
double wavelength_in(const SceneSpec& scene);

}  // namespace yeescope::helmholtz
