#pragma once

#include <array>

#include "yeescope/scene.h"

namespace yeescope::bench {

/// A box of 1 mm cells with electric walls, a dipole and a probe, which benchmarks then furnish.
class BoxScene {
 public:
  /// `cells` includes each axis's CPML `layers`, which take the place of its walls.
  BoxScene(const std::array<int, 3>& cells, const std::array<int, 3>& layers, int steps);

  /// The grid point nearest to some fractions of the way through the box.
  [[nodiscard]] Vec3 at(double x, double y, double z) const;
  /// The same, from face to face of the domain, which leaves out the layers.
  [[nodiscard]] Vec3 inside(double x, double y, double z) const;
  /// Of permittivity 4, with sides 3/8 of the box's.
  void add_block();
  /// Two ports, half its length apart, and a filter between them whose netlist it
  /// writes into `folder`.
  void add_circuit(const std::filesystem::path& folder);

  SceneSpec spec;

 private:
  std::array<int, 3> cells_;
  std::array<int, 3> layers_;
};

}  // namespace yeescope::bench
