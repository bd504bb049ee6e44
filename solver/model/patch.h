#pragma once

#include <array>
#include <vector>

#include "mesh/axis.h"

namespace yeescope {

/// One component on a lattice of points.
struct Patch {
  Component component{};
  std::array<std::vector<Blend<double>>, 3> points{};  ///< On stored values, or halos along x.
  Coordinates coordinates{};
  /// For each point along x, the cell whose owner samples it. They never fall.
  std::vector<int> anchors{};

  /// `blend` is on the indices of the whole structure.
  void add_point(int axis, const Axis& along, double coordinate, const Blend<double>& blend);
  /// A point on one Yee value of the whole structure.
  void add_value(int axis, const Axis& along, int index);
};

}  // namespace yeescope
