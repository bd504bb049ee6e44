#pragma once

#include <span>

#include "helmholtz/kernels/quadrature.h"
#include "helmholtz/wall.h"

namespace yeescope::helmholtz {

/// For some targets, the patches whose own nodes are too coarse a rule.
struct NearList {
  NearList(const Wall& wall, std::span<const Target> targets);

  std::vector<int> first_pairs;  ///< Of each target, and then their number.
  std::vector<NearPair> pairs;
};

}  // namespace yeescope::helmholtz
