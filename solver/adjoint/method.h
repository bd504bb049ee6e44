#pragma once

#include "adjoint/passes.h"
#include "adjoint/seeds.h"
#include "yeescope/design.h"

namespace yeescope {

/// One turn of a forward run that has ended, and what its adjoint is driven by.
struct SeededTurn {
  int turn;
  Index steps;
  const Seeds& seeds;
  double factor;  ///< The shards have been given the seeds times this, which keeps them near 1.
};

class Method : public Interface {
 public:
  /// How many steps the adjoint of so many forward ones takes, or a guess.
  [[nodiscard]] virtual Index steps_for(Index forward_steps) const = 0;
  /// Adds to the shards' correlations, and gives what makes those Σ λ (E' ∓ E) over the turn's
  /// steps.
  virtual double correlate(const SeededTurn& turn, Passes& passes) = 0;
};

/// Each fills in its part of `config`.
std::unique_ptr<Method> make_frequency_method(const Ensemble& ensemble, AdjointConfig& config);
std::unique_ptr<Method> make_exact_method(const Ensemble& ensemble, AdjointConfig& config);

}  // namespace yeescope
