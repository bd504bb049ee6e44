#include "networks/rational_model.h"

#include <Eigen/Core>

#include <algorithm>

namespace yeescope::networks {
namespace {

auto as_vector(auto& column) { return Eigen::VectorXd::Map(column.data(), std::ssize(column)); }

template <class Row>
fit::Columns columns_from(std::size_t rows, const Row& row_at) {
  fit::Columns columns;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::vector<Complex> values = row_at(row);
    columns.resize(values.size());
    for (std::size_t n = 0; n < values.size(); ++n) {
      columns[n].insert(columns[n].end(), {values[n].real(), values[n].imag()});
    }
  }
  return columns;
}

}  // namespace

int order_of(const Poles& poles) {
  return static_cast<int>(std::ssize(poles) +
                          std::ranges::count_if(poles, [](Complex p) { return p.imag() > 0; }));
}

std::vector<Complex> fractions_at(const Poles& poles, double omega) {
  const Complex s(0, omega);
  std::vector<Complex> fractions;
  for (const Complex pole : poles) {
    const Complex own = 1.0 / (s - pole);
    if (pole.imag() == 0) {
      fractions.push_back(own);
      continue;
    }
    const Complex other = 1.0 / (s - std::conj(pole));
    fractions.insert(fractions.end(), {own + other, Complex(0, 1) * (own - other)});
  }
  fractions.emplace_back(1);
  return fractions;
}

fit::Columns fraction_columns(const Poles& poles, const std::vector<double>& omegas) {
  return columns_from(omegas.size(), [&](std::size_t n) { return fractions_at(poles, omegas[n]); });
}

fit::Columns entry_columns(const Samples& samples) {
  return columns_from(samples.values.size(), [&](std::size_t n) { return samples.values[n]; });
}

SMatrix RationalModel::at(double omega) const {
  const std::vector<Complex> fractions = fractions_at(poles, omega);
  SMatrix s(amounts.size());
  for (std::size_t entry = 0; entry < s.size(); ++entry) {
    for (std::size_t n = 0; n < fractions.size(); ++n) s[entry] += amounts[entry][n] * fractions[n];
  }
  return s;
}

// Gram and Schmidt's method, twice over. A row of each column's own keeps like columns apart.
Orthonormal::Orthonormal(fit::Columns columns) {
  constexpr double kRidge = 1e-10;
  const std::size_t rows = columns.front().size();
  for (fit::Column& column : columns) {
    const double length = as_vector(column).norm();
    column.resize(rows + columns.size());
    column[rows + q_.size()] = kRidge * length;
    fit::Column parts = split(column);
    const fit::Column more = split(column);
    as_vector(parts) += as_vector(more);
    parts.push_back(as_vector(column).norm());
    as_vector(column) /= parts.back();
    r_.push_back(std::move(parts));
    q_.push_back(std::move(column));
  }
}

fit::Column Orthonormal::split(fit::Column& column) const {
  fit::Column parts;
  for (const fit::Column& unit : q_) {
    column.resize(unit.size());
    parts.push_back(as_vector(unit).dot(as_vector(column)));
    as_vector(column) -= parts.back() * as_vector(unit);
  }
  return parts;
}

fit::Column Orthonormal::solve(fit::Column y) const {
  for (std::size_t n = y.size(); n-- > 0;) {
    y[n] /= r_[n][n];
    for (std::size_t row = 0; row < n; ++row) y[row] -= r_[n][row] * y[n];
  }
  return y;
}

std::vector<Complex> Orthonormal::solve_transposed(std::vector<Complex> x) const {
  for (std::size_t n = 0; n < x.size(); ++n) {
    for (std::size_t row = 0; row < n; ++row) x[n] -= r_[n][row] * x[row];
    x[n] /= r_[n][n];
  }
  return x;
}

}  // namespace yeescope::networks
