#pragma once

#include <Eigen/Core>

#include <functional>
#include <random>
#include <vector>

#include "modes/algebra/algebra.h"

namespace yeescope {

/// An estimate of an eigenpair, whose vector is in the coordinates of a Krylov space.
struct RitzPair {
  Complex value;
  Eigen::VectorXcd coordinates;
  double error = 0;  ///< The residual, over the value.
};

/// Arnoldi's method from several start vectors, with thick restarts. It finds as many copies of an
/// eigenvalue as it has start vectors, where one would find one. Nothing in it is threaded or
/// blocked for a cache, so its bits depend on its input alone. `Scalar` is `double` or `Complex`.
template <class Scalar>
class KrylovSpace {
 public:
  using Vector = Eigen::VectorX<Scalar>;
  using Operator = std::function<Vector(const Vector&)>;

  /// It will look for `wanted` pairs.
  KrylovSpace(Operator apply, Eigen::Index size, Eigen::Index starts, Eigen::Index wanted);

  /// Applies the operator `steps` times, or until the space is all that there is.
  void grow(Eigen::Index steps);
  /// The largest in magnitude come first.
  [[nodiscard]] std::vector<RitzPair> estimates() const;
  [[nodiscard]] ComplexVector vector_of(const RitzPair& pair) const;

 private:
  using Matrix = Eigen::MatrixX<Scalar>;

  Vector orthogonalise(Vector& vector) const;
  void add_random();
  [[nodiscard]] Matrix best_directions() const;
  void restart();

  // apply(basis[:, :known]) = basis[:, :held] · images[:held, :known]
  Operator apply_;
  Matrix basis_;
  Matrix images_;
  Eigen::Index known_ = 0;
  Eigen::Index held_ = 0;
  Eigen::Index kept_;    // by a restart
  std::mt19937 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the modes must repeat
};

}  // namespace yeescope
