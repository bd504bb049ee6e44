#pragma once

#include <algorithm>
#include <array>

#include "kernels/view.h"

namespace yeescope {

/// Visits the points of a lattice in an order that suits both a z-fastest source and an x-fastest
/// destination: a few planes at a time, so that whole cache lines are used on both sides.
template <class Visit>
void for_each_turned(const std::array<int, 3>& size, const Visit& visit) {
  constexpr Index kPlanes = 16;
  for (Index first = 0; first < size[0]; first += kPlanes) {
    const Index end = std::min<Index>(size[0], first + kPlanes);
    for (Index j = 0; j < size[1]; ++j) {
      for (Index k = 0; k < size[2]; ++k) {
        for (Index i = first; i < end; ++i) visit(i, j, k);
      }
    }
  }
}

/// Copies a z-fastest block into rows along x that are `pitch` points apart: `put(to, from)`.
template <class Put>
void transpose(const std::array<int, 3>& size, Index pitch, const Put& put) {
  for_each_turned(size, [&](Index i, Index j, Index k) {
    put((k * size[1] + j) * pitch + i, (i * size[1] + j) * size[2] + k);
  });
}

}  // namespace yeescope
