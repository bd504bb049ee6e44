#include "helmholtz/gmres.h"

#include <algorithm>

#include "modes/vectors.h"

namespace yeescope::helmholtz {
namespace {

// x ← x + Σ amount · vector
void add_combination(const std::vector<Values>& vectors, const Values& amounts, int threads,
                     Values& x) {
  constexpr std::size_t kBlock = 1024;
#pragma omp parallel for num_threads(threads)
  for (std::size_t first = 0; first < x.size(); first += kBlock) {
    for (std::size_t j = 0; j < amounts.size(); ++j) {
      for (std::size_t n = first; n < std::min(x.size(), first + kBlock); ++n) {
        x[n] += amounts[j] * vectors[j][n];
      }
    }
  }
}

// Classical Gram–Schmidt, twice, which is as stable as the modified one and can be shared out.
Values orthogonalise(const std::vector<Values>& basis, int threads, Values& vector) {
  Values column(basis.size());
  Values amounts(basis.size());
  for (int pass = 0; pass < 2; ++pass) {
#pragma omp parallel for num_threads(threads)
    for (std::size_t j = 0; j < basis.size(); ++j) amounts[j] = -yeescope::inner(basis[j], vector);
    add_combination(basis, amounts, threads, vector);
    std::ranges::transform(column, amounts, column.begin(), std::minus());
  }
  return column;
}

/// The Hessenberg matrix's least squares, kept triangular by Givens rotations.
class Projection {
 public:
  explicit Projection(double residual) : right_side_{residual} {}

  /// `below` is the entry under the column's last. Gives the new residual.
  double add(Values column, double below) {
    for (std::size_t j = 0; j < rotations_.size(); ++j) {
      const auto [cosine, sine] = rotations_[j];
      const Complex upper = std::conj(cosine) * column[j] + sine * column[j + 1];
      column[j + 1] = cosine * column[j + 1] - sine * column[j];
      column[j] = upper;
    }
    const double size = std::hypot(std::abs(column.back()), below);
    const auto [cosine, sine] = rotations_.emplace_back(column.back() / size, below / size);
    column.back() = size;
    columns_.push_back(std::move(column));
    const Complex last = right_side_.back();
    right_side_.back() = std::conj(cosine) * last;
    return std::abs(right_side_.emplace_back(-sine * last));
  }

  [[nodiscard]] Values solve() const {
    Values y(right_side_.begin(), right_side_.end() - 1);
    for (std::size_t j = y.size(); j-- > 0;) {
      y[j] /= columns_[j][j];
      for (std::size_t i = 0; i < j; ++i) y[i] -= columns_[j][i] * y[j];
    }
    return y;
  }

 private:
  std::vector<Values> columns_;
  std::vector<std::pair<Complex, double>> rotations_;
  Values right_side_;
};

}  // namespace

GmresSolution gmres(const std::function<Values(const Values&)>& apply, const Values& right_side,
                    const GmresOptions& options) {
  const double whole = yeescope::length(right_side);
  GmresSolution found{Values(right_side.size())};
  const auto goes_on = [&] {
    return !found.stopped && found.residual > options.tolerance &&
           found.iterations < options.most_iterations;
  };
  while (goes_on()) {
    Values next = right_side;
    if (found.iterations > 0) yeescope::add_scaled(next, -1, apply(found.x));
    double size = yeescope::length(next);
    Projection projection(size);
    std::vector<Values> basis;
    while (goes_on() && std::ssize(basis) < options.restart) {
      scale(next, 1 / size);
      next = apply(basis.emplace_back(std::move(next)));
      Values column = orthogonalise(basis, options.threads, next);
      size = yeescope::length(next);
      found.residual = projection.add(std::move(column), size) / whole;
      ++found.iterations;
      found.stopped = options.on_iteration && !options.on_iteration(found.residual);
    }
    add_combination(basis, projection.solve(), options.threads, found.x);
  }
  return found;
}

}  // namespace yeescope::helmholtz
