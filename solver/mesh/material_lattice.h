#pragma once

#include <array>
#include <vector>

#include "mesh/geometry.h"

namespace yeescope {

/// The meshed material at the points of a lattice, x fastest: what the Yee values round each see.
template <class Real>
struct MaterialLattice {
  std::array<std::vector<Real>, 3> permittivity;
  std::array<std::vector<Real>, 3> permeability;
  std::array<std::vector<Real>, 3> conductivity;
  std::vector<Real> metal;  ///< 1 where the edges along some axis are perfect conductors.
};

inline constexpr int kMaterialValues = 10;

template <class Real>
MaterialLattice<Real> mesh_lattice(const Geometry& geometry, const Coordinates& lattice,
                                   int threads);

}  // namespace yeescope
