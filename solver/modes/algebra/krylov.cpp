#include "modes/algebra/krylov.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>
#include <utility>

namespace yeescope {

std::vector<Eigenpair> dense_eigenpairs(const std::vector<ComplexVector>& columns) {
  const auto size = std::ssize(columns);
  Eigen::MatrixXcd matrix(size, size);
  for (Eigen::Index n = 0; n < size; ++n) std::ranges::copy(columns[n], matrix.col(n).data());
  const Eigen::ComplexEigenSolver<Eigen::MatrixXcd> solver(matrix);
  std::vector<Eigenpair> pairs;
  for (Eigen::Index n = 0; n < size; ++n) {
    const Complex* vector = solver.eigenvectors().col(n).data();
    pairs.push_back({solver.eigenvalues()[n], {vector, vector + size}});
  }
  std::ranges::stable_sort(pairs, {}, [](const Eigenpair& pair) { return -pair.value.real(); });
  return pairs;
}

template <class Scalar>
KrylovSpace<Scalar>::KrylovSpace(Operator apply, Eigen::Index size, Eigen::Index starts,
                                 Eigen::Index wanted)
    : apply_(std::move(apply)), kept_(wanted + 2 * starts + 4) {
  const Eigen::Index room = std::min(size, 3 * kept_ + starts);
  basis_.resize(size, room);
  images_.setZero(room, room);
  while (held_ < std::min(size, starts)) add_random();
}

// A second pass takes out what rounding left in the first.
template <class Scalar>
auto KrylovSpace<Scalar>::orthogonalise(Vector& vector) const -> Vector {
  Vector parts = Vector::Zero(held_);
  for (int pass = 0; pass < 2; ++pass) {
    const double before = vector.norm();
    for (Eigen::Index n = 0; n < held_; ++n) {
      const Scalar part = basis_.col(n).dot(vector);
      vector -= part * basis_.col(n);
      parts[n] += part;
    }
    if (vector.norm() > 0.1 * before) break;
  }
  return parts;
}

template <class Scalar>
void KrylovSpace<Scalar>::add_random() {
  Vector vector(basis_.rows());
  for (Scalar& value : vector) value = std::ldexp(random_(), -32) - 0.5;
  orthogonalise(vector);
  basis_.col(held_++) = vector.normalized();
}

template <class Scalar>
void KrylovSpace<Scalar>::grow(Eigen::Index steps) {
  for (; steps > 0 && known_ < held_; --steps) {
    if (held_ == basis_.cols() && held_ < basis_.rows()) restart();
    Vector image = apply_(basis_.col(known_));
    const double whole = image.norm();
    images_.col(known_).head(held_) = orthogonalise(image);
    ++known_;
    if (held_ == basis_.rows()) continue;
    const double rest = image.norm();
    if (rest <= 1e-13 * whole) {
      add_random();
      continue;
    }
    images_(held_, known_ - 1) = rest;
    basis_.col(held_++) = image / rest;
  }
}

template <class Scalar>
std::vector<RitzPair> KrylovSpace<Scalar>::estimates() const {
  std::vector<ComplexVector> columns;
  columns.reserve(known_);
  for (Eigen::Index n = 0; n < known_; ++n) {
    columns.emplace_back(images_.col(n).data(), images_.col(n).data() + known_);
  }
  std::vector<RitzPair> pairs;
  for (const auto& [value, vector] : dense_eigenpairs(columns)) {
    const Eigen::VectorXcd coordinates = Eigen::Map<const Eigen::VectorXcd>(vector.data(), known_);
    const Eigen::VectorXcd image = images_.leftCols(known_).lazyProduct(coordinates);
    pairs.push_back({value, coordinates, image.tail(image.size() - known_).norm() / abs(value)});
  }
  std::ranges::stable_sort(pairs, {}, [](const RitzPair& pair) { return -abs(pair.value); });
  return pairs;
}

template <class Scalar>
ComplexVector KrylovSpace<Scalar>::vector_of(const RitzPair& pair) const {
  Eigen::VectorXcd vector = Eigen::VectorXcd::Zero(basis_.rows());
  for (Eigen::Index n = 0; n < known_; ++n) vector += pair.coordinates[n] * basis_.col(n);
  return {vector.data(), vector.data() + vector.size()};
}

// An orthonormal basis of the best estimates. A real one takes both parts of a complex estimate,
// which span its conjugate too, and so may have one column more than `kept_`.
template <class Scalar>
auto KrylovSpace<Scalar>::best_directions() const -> Matrix {
  Matrix turn(known_, kept_ + 1);
  Eigen::Index found = 0;
  const auto add = [&](Vector column) {
    for (Eigen::Index m = 0; m < 2 * found; ++m) {
      column -= turn.col(m % found).dot(column) * turn.col(m % found);
    }
    if (column.norm() > 1e-12) turn.col(found++) = column.normalized();
  };
  for (const RitzPair& pair : estimates()) {
    if (found >= kept_) break;
    if constexpr (std::is_same_v<Scalar, Complex>) {
      add(pair.coordinates);
    } else {
      // Turned so that its real part is the longest, a real estimate has no other.
      const Complex phase = std::polar(1.0, -std::arg(pair.coordinates.array().square().sum()) / 2);
      add((phase * pair.coordinates).real());
      add((phase * pair.coordinates).imag());
    }
  }
  return turn.leftCols(found);
}

// The best estimates span a space that `images` maps into itself and the vectors not yet applied.
template <class Scalar>
void KrylovSpace<Scalar>::restart() {
  const Matrix turn = best_directions();
  const Eigen::Index kept = turn.cols();
  const Eigen::Index waiting = held_ - known_;
  Matrix basis(basis_.rows(), kept);
  for (Eigen::Index n = 0; n < kept; ++n) basis.col(n) = basis_.leftCols(known_) * turn.col(n);
  const Matrix images = images_.topLeftCorner(held_, known_).lazyProduct(turn);
  images_.setZero();
  images_.topLeftCorner(kept, kept) = turn.adjoint().lazyProduct(images.topRows(known_));
  images_.block(kept, 0, waiting, kept) = images.bottomRows(waiting);
  basis_.middleCols(kept, waiting) = basis_.middleCols(known_, waiting);
  basis_.leftCols(kept) = basis;
  known_ = kept;
  held_ = kept + waiting;
}

template class KrylovSpace<double>;
template class KrylovSpace<Complex>;

}  // namespace yeescope
