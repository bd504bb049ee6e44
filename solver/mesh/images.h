// How any Yee value of the whole structure follows from one that a run computes.
#pragma once

#include <complex>

#include "mesh/grid.h"

namespace yeescope {

/// exp(ikL · periods): what a field gains over some periods of an axis.
std::complex<double> bloch_factor(const Axis& axis, int periods);

/// F(the index asked for) = factor · F(index). The factor is 0 for a value that is always zero.
struct YeeImage {
  YeeIndex index{};
  std::complex<double> factor = 1;
};

/// `index` may lie beyond planes of symmetry and periodic or Bloch faces.
YeeImage image_of(const Grid& grid, Component component, const YeeIndex& index);

/// Whether any axis has a Bloch phase, and so the fields are complex.
bool has_bloch_phase(const Grid& grid);

}  // namespace yeescope
