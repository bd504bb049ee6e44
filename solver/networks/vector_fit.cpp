#include "networks/vector_fit.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace yeescope::networks {
namespace {

constexpr int kRelocations = 6;
constexpr std::size_t kMostResponses = 4;

// Lightly damped, and as dense as the samples are.
Poles starting_poles(const std::vector<double>& omegas, int order) {
  Poles poles(order % 2, -0.5);
  const int pairs = order / 2;
  const double spacing = std::max(omegas.back() - omegas.front(), 0.01) / std::max(1, pairs);
  for (int n = 0; n < pairs; ++n) {
    const double omega =
        std::max(1e-6, omegas[(2 * n + 1) * omegas.size() / (2 * std::size_t(pairs))]);
    poles.emplace_back(-std::min(omega, spacing) / 2, omega);
  }
  return poles;
}

// A few mixtures of all the entries have the same poles as they have.
fit::Columns mixed(const fit::Columns& entries) {
  if (entries.size() <= kMostResponses) return entries;
  fit::Columns mixtures;
  double seed = 0;
  while (mixtures.size() < kMostResponses) {
    std::vector<double> amounts(entries.size());
    for (double& amount : amounts) amount = std::sin(std::pow(++seed, 2));
    mixtures.push_back(fit::remainder_of(fit::Column(entries[0].size()), entries, amounts));
  }
  return mixtures;
}

// The σ = Σ amount · fraction for which each σ S is nearest to a sum of the fractions, while the
// mean of Re σ is 1.
fit::Column find_weight(const Poles& poles, const std::vector<double>& omegas,
                        const fit::Columns& responses) {
  const fit::Columns fractions = fraction_columns(poles, omegas);
  const Orthonormal basis(fractions);
  double squares = 0;
  for (const fit::Column& response : responses) squares += fit::dot(response, response);
  const double emphasis = std::sqrt(squares) / static_cast<double>(omegas.size());
  fit::Columns misfits;
  for (const fit::Column& fraction : fractions) {
    fit::Column& misfit = misfits.emplace_back(1);
    for (std::size_t row = 0; row < fraction.size(); row += 2) {
      misfit[0] += emphasis * fraction[row];
    }
    for (fit::Column product : responses) {
      for (std::size_t row = 0; row < product.size(); row += 2) {
        const Complex value =
            Complex(product[row], product[row + 1]) * Complex(fraction[row], fraction[row + 1]);
        product[row] = value.real();
        product[row + 1] = value.imag();
      }
      basis.split(product);
      misfit.insert(misfit.end(), product.begin(), product.end());
    }
  }
  const Orthonormal problem(std::move(misfits));
  fit::Column target{std::sqrt(squares)};
  return problem.solve(problem.split(target));
}

// They are the eigenvalues of A − b cᵀ / d, where σ = cᵀ (s − A)⁻¹ b + d.
Poles zeros_of(const Poles& poles, const fit::Column& weight) {
  constexpr double kLeastConstant = 1e-8;
  constexpr double kLeastDamping = 1e-9;
  constexpr double kFarthest = 1e3;
  const int order = order_of(poles);
  const double constant =
      std::copysign(std::max(std::abs(weight.back()), kLeastConstant), weight.back());
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(order, order);
  int row = 0;
  for (const Complex pole : poles) {
    const int size = pole.imag() > 0 ? 2 : 1;
    for (int n = 0; n < order; ++n) matrix(row, n) = -size * weight[n] / constant;
    for (int n = 0; n < size; ++n) matrix(row + n, row + n) += pole.real();
    if (size == 2) {
      matrix(row, row + 1) += pole.imag();
      matrix(row + 1, row) -= pole.imag();
    }
    row += size;
  }
  const Eigen::EigenSolver<Eigen::MatrixXd> solver(matrix, false);
  if (solver.info() != Eigen::Success || !solver.eigenvalues().allFinite()) return poles;
  Poles zeros;
  for (const Complex zero : solver.eigenvalues()) {
    if (zero.imag() < 0) continue;
    zeros.emplace_back(-std::clamp(std::abs(zero.real()), kLeastDamping, kFarthest),
                       std::min(zero.imag(), kFarthest));
  }
  return zeros;
}

}  // namespace

Poles find_poles(const Samples& samples, int order) {
  const fit::Columns responses = mixed(entry_columns(samples));
  Poles poles = starting_poles(samples.omegas, order);
  for (int n = 0; n < kRelocations && order > 0; ++n) {
    poles = zeros_of(poles, find_weight(poles, samples.omegas, responses));
  }
  return poles;
}

}  // namespace yeescope::networks
