// The radius that the grid gives a wire by itself. It follows from the grid's own Green's function,
// and so holds at any angle, at any place in a cell, and for any shape of cell.
#pragma once

#include <map>
#include <vector>

#include "mesh/geometry.h"

namespace yeescope {

/// Points are in indices, and `cell` is the size of the cells there.
class GridRadii {
 public:
  /// That of the round wire that would have the inductance of a segment of a straight line.
  double for_current(const Vec3& from, const Vec3& to, const Vec3& cell);
  /// That of the one that would have the potential of a row of charges, `step` apart.
  double for_charge(const Vec3& point, const Vec3& step, const Vec3& cell);

 private:
  /// What a spread charge gives at a spread node: 1 / 4πr, far away.
  struct Green {
    Vec3 cell{};  ///< In units of the side along x.
    YeeIndex size{};
    std::vector<double> values{};

    [[nodiscard]] double between(const YeeIndex& a, const YeeIndex& b) const;
    /// How many steps it reaches to each side.
    [[nodiscard]] int steps_within(const Vec3& step) const;
  };

  static Green tabulate(const Vec3& cell);
  const Green& green_for(const Vec3& cell);

  std::map<std::array<long, 2>, Green> tables_;
};

}  // namespace yeescope
