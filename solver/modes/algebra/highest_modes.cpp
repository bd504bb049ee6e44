// Shift and invert: the eigenvalues n² nearest a shift s are the largest of (A − s)⁻¹.
#include <Eigen/SparseLU>

#include <algorithm>
#include <span>

#include "modes/algebra/algebra.h"
#include "modes/algebra/krylov.h"

namespace yeescope {
namespace {

using Sparse = Eigen::SparseMatrix<Complex>;

Sparse sparse_of(const std::vector<SparseEntry>& entries, std::size_t rows, std::size_t columns) {
  std::vector<Eigen::Triplet<Complex>> triplets;
  triplets.reserve(entries.size());
  for (const auto& [row, column, value] : entries) triplets.emplace_back(row, column, value);
  Sparse matrix(static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(columns));
  matrix.setFromTriplets(triplets.begin(), triplets.end());
  return matrix;
}

Sparse diagonal_of(const ComplexVector& values) {
  std::vector<SparseEntry> entries;
  entries.reserve(values.size());
  for (int n = 0; n < std::ssize(values); ++n) entries.push_back({n, n, values[n]});
  return sparse_of(entries, values.size(), values.size());
}

Sparse product(const Sparse& a, const Sparse& b) { return a * b; }

/// a − b, without the entries in which the two cancel to rounding.
Sparse difference(const Sparse& a, const Sparse& b) {
  Sparse result = a - b;
  result.prune([&](Eigen::Index row, Eigen::Index column, Complex value) {
    return std::norm(value) > 1e-29 * std::norm(a.coeff(row, column));
  });
  return result;
}

// The product is multiplied out, since its term in G†C† is huge on a fine grid and cancels, but for
// beside an edge that staircased metal has removed. In a uniform medium the couplings between the
// two components cancel too, which saves most of the factors' fill.
Sparse wave_matrix(const std::vector<SparseEntry>& gradient_entries,
                   const std::vector<SparseEntry>& curl_entries,
                   const SectionConstants& constants) {
  const std::size_t edges = constants.permittivity.size();
  const Sparse gradient = sparse_of(gradient_entries, edges, constants.at_nodes.size());
  const Sparse curl = sparse_of(curl_entries, constants.at_faces.size(), edges);
  Sparse leak = product(curl, gradient);
  Eigen::VectorXd largest = Eigen::VectorXd::Zero(gradient.cols());
  for (const SparseEntry& entry : gradient_entries) {
    largest[entry.column] = std::max(largest[entry.column], std::norm(entry.value));
  }
  leak.prune([&](Eigen::Index /*face*/, Eigen::Index node, Complex value) {
    return std::abs(value) > 1e-10 * largest[node];
  });
  const Sparse permittivity = diagonal_of(constants.permittivity);
  const Sparse normal_h = product(diagonal_of(constants.at_faces), curl);
  const Sparse ampere = difference(permittivity, product(curl.adjoint(), normal_h));
  const Sparse charge =
      difference(product(gradient.adjoint(), permittivity), product(leak.adjoint(), normal_h));
  return difference(product(diagonal_of(constants.permeability), ampere),
                    product(gradient, product(diagonal_of(constants.at_nodes), charge)));
}

/// Minimum degree, in the sense in which `SparseLU` takes a permutation. With pivots kept on the
/// diagonal it leaves far less fill than the default.
struct MinimumDegree {
  using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic>;

  template <class Matrix>
  void operator()(const Matrix& matrix, Permutation& order) const {
    Permutation inverse;
    Eigen::AMDOrdering<int>()(matrix, inverse);
    order = inverse.inverse();
  }
};

template <class Scalar>
class ModeSearch {
 public:
  using Matrix = Eigen::SparseMatrix<Scalar>;

  ModeSearch(const Matrix& matrix, int count, double ceiling)
      : matrix_(matrix), count_(std::min<Eigen::Index>(count, matrix.rows())), shift_(ceiling) {
    factors_.setPivotThreshold(0.01);
  }

  std::optional<std::vector<Eigenpair>> run() {
    constexpr int kMostRounds = 400;
    std::optional<KrylovSpace<Scalar>> space;
    for (int round = 0; round < kMostRounds; ++round) {
      if (!space) {
        if (!factorise()) break;
        space.emplace([&](const Eigen::VectorX<Scalar>& x) { return factors_.solve(x).eval(); },
                      matrix_.rows(), starts_, count_);
        space->grow(6 * starts_ + count_);
      }
      space->grow(2 * starts_ + count_ / 2);
      const std::vector<RitzPair> all = space->estimates();
      const std::span<const RitzPair> found = wanted_of(all);
      if (most_copies(found) >= starts_ && std::ssize(all) < matrix_.rows()) {
        starts_ += std::max<Eigen::Index>(1, starts_ / 2);
        space.reset();
      } else if (std::ranges::max(found, {}, &RitzPair::error).error <= kTolerance) {
        return pairs_of(*space, found);
      } else if (lower_shift(found)) {
        space.reset();
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr double kTolerance = 1e-9;
  static constexpr double kNearlyThere = 1e-4;

  [[nodiscard]] Complex value_of(const RitzPair& pair) const { return shift_ + 1.0 / pair.value; }

  bool factorise() {
    if (factorised_at_ == shift_) return true;
    Matrix identity(matrix_.rows(), matrix_.cols());
    identity.setIdentity();
    const Matrix shifted = matrix_ - shift_ * identity;
    if (!factorised_at_) factors_.analyzePattern(shifted);
    factors_.factorize(shifted);
    factorised_at_ = shift_;
    return factors_.info() == Eigen::Success;
  }

  [[nodiscard]] std::span<const RitzPair> wanted_of(std::span<const RitzPair> all) const {
    std::size_t count = count_;
    while (count < all.size() && are_degenerate(value_of(all[count - 1]), value_of(all[count]))) {
      ++count;
    }
    return all.first(count);
  }

  [[nodiscard]] Eigen::Index most_copies(std::span<const RitzPair> found) const {
    Eigen::Index most = 0;
    for (const RitzPair& pair : found) {
      most = std::max(most, std::ranges::count_if(found, [&](const RitzPair& other) {
                        return are_degenerate(value_of(pair), value_of(other));
                      }));
    }
    return most;
  }

  // Modes that lie close together, far below the shift, take many steps to part. The shift stops
  // well short of them, so that a higher one which has not yet shown is still the nearest.
  bool lower_shift(std::span<const RitzPair> found) {
    // Past halfway, it is quicker to go on than to factorise and start again.
    if (std::ranges::max(found, {}, &RitzPair::error).error < kNearlyThere) return false;
    const double gap = shift_ - value_of(found.front()).real();
    const double spread = std::abs(value_of(found.front()) - value_of(found.back()));
    const double margin = gap * std::max(0.125, 3 * found.front().error);
    if (gap < 1e-3 * std::abs(shift_) || 3 * (margin + spread) > gap + spread) return false;
    shift_ += margin - gap;
    return true;
  }

  [[nodiscard]] std::vector<Eigenpair> pairs_of(const KrylovSpace<Scalar>& space,
                                                std::span<const RitzPair> found) const {
    std::vector<Eigenpair> pairs;
    for (const RitzPair& pair : found) pairs.push_back({value_of(pair), space.vector_of(pair)});
    std::ranges::stable_sort(pairs, {}, [](const Eigenpair& pair) { return -pair.value.real(); });
    return pairs;
  }

  const Matrix& matrix_;
  Eigen::Index count_;
  double shift_;
  Eigen::Index starts_ = 2;  // always more than the copies of any eigenvalue that is found
  std::optional<double> factorised_at_;
  Eigen::SparseLU<Matrix, MinimumDegree> factors_;
};

}  // namespace

std::optional<std::vector<Eigenpair>> highest_modes(const std::vector<SparseEntry>& gradient,
                                                    const std::vector<SparseEntry>& curl,
                                                    const SectionConstants& constants, int count,
                                                    double ceiling) {
  const Sparse matrix = wave_matrix(gradient, curl, constants);
  // Without loss or a Bloch phase, a quarter of the arithmetic will do.
  if (matrix.coeffs().imag().isZero(0)) {
    return ModeSearch<double>(matrix.real(), count, ceiling).run();
  }
  return ModeSearch<Complex>(matrix, count, ceiling).run();
}

}  // namespace yeescope
