// Scattering matrices as sums of simple fractions with common poles.
#pragma once

#include <complex>
#include <vector>

#include "fit/least_squares.h"
#include "formats/scattering.h"

namespace yeescope::networks {

using Complex = std::complex<double>;

/// Each has Re < 0. One with Im > 0 stands for its conjugate too.
using Poles = std::vector<Complex>;

/// Their number, with the conjugates.
int order_of(const Poles& poles);

/// At s = jω: 1 / (s − p) for a real pole; the sum, and j times the difference, of that and its
/// conjugate's for any other; and last of all 1.
std::vector<Complex> fractions_at(const Poles& poles, double omega);

/// Frequencies are in units of the highest that is fitted.
struct Samples {
  int ports = 0;
  std::vector<double> omegas{};
  std::vector<SMatrix> values{};
};

/// A column for each fraction: its real and imaginary part at each frequency in turn.
fit::Columns fraction_columns(const Poles& poles, const std::vector<double>& omegas);
/// Such a column for each entry of S.
fit::Columns entry_columns(const Samples& samples);

struct RationalModel {
  int ports = 0;
  Poles poles{};
  fit::Columns amounts{};  ///< For each entry of S, how much of each fraction it has.

  [[nodiscard]] SMatrix at(double omega) const;
};

/// columns = Q R, where Q is orthonormal.
class Orthonormal {
 public:
  explicit Orthonormal(fit::Columns columns);

  /// Takes from a column its part along Q, and gives Qᵀ column. Missing rows are zero.
  fit::Column split(fit::Column& column) const;
  /// R⁻¹ y
  [[nodiscard]] fit::Column solve(fit::Column y) const;
  /// R⁻ᵀ x
  [[nodiscard]] std::vector<Complex> solve_transposed(std::vector<Complex> x) const;

 private:
  fit::Columns q_;
  fit::Columns r_;  // by column, down to the diagonal
};

}  // namespace yeescope::networks
