#pragma once

#include <algorithm>
#include <vector>

#include "helmholtz/kernels/quadrature.h"

namespace yeescope::helmholtz {

struct GaussNodes {
  std::vector<double> nodes;  ///< Rising, from −1 to 1.
  std::vector<double> weights;
};

GaussNodes gauss_legendre(int count);

template <int Count>
GaussRule<Count> gauss_rule() {
  const GaussNodes found = gauss_legendre(Count);
  GaussRule<Count> rule;
  std::copy_n(found.nodes.begin(), Count, rule.nodes.begin());
  std::copy_n(found.weights.begin(), Count, rule.weights.begin());
  return rule;
}

Basis basis_of(int order);

}  // namespace yeescope::helmholtz
