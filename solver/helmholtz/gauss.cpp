#include "helmholtz/gauss.h"

namespace yeescope::helmholtz {

// Newton's method on Pₙ, from Tricomi's guess.
GaussNodes gauss_legendre(int count) {
  GaussNodes rule;
  for (int i = 0; i < count; ++i) {
    double x = -std::cos(std::numbers::pi * (i + 0.75) / (count + 0.5));
    double slope = 0;
    for (int iteration = 0; iteration < 8; ++iteration) {
      double value = 1;
      double before = 0;
      for (int n = 1; n <= count; ++n) {
        const double next = ((2 * n - 1) * x * value - (n - 1) * before) / n;
        before = value;
        value = next;
      }
      slope = count * (before - x * value) / (1 - x * x);
      x -= value / slope;
    }
    rule.nodes.push_back(x);
    rule.weights.push_back(2 / ((1 - x * x) * slope * slope));
  }
  return rule;
}

Basis basis_of(int order) {
  Basis basis{order + 1};
  std::ranges::copy(gauss_legendre(basis.count).nodes, basis.nodes.begin());
  for (int i = 0; i < basis.count; ++i) {
    double product = 1;
    for (int j = 0; j < basis.count; ++j) product *= i == j ? 1 : basis.nodes[i] - basis.nodes[j];
    basis.scales[i] = 1 / product;
  }
  return basis;
}

}  // namespace yeescope::helmholtz
