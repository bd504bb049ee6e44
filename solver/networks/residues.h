#pragma once

#include "networks/rational_model.h"

namespace yeescope::networks {

/// Fits samples with given poles, so that the model stays tame where there are none.
class ResidueFit {
 public:
  ResidueFit(const Samples& samples, Poles poles);

  [[nodiscard]] RationalModel best() const { return model_of(best_); }
  /// The best whose gain is at most `limit` at every frequency. A limit of 1 makes it passive.
  [[nodiscard]] RationalModel bounded(double limit) const;

 private:
  [[nodiscard]] RationalModel model_of(const fit::Column& parts) const;
  void add_cuts(const SMatrix& s, double omega, double limit, fit::Columns& cuts) const;

  int ports_;
  Poles poles_;
  Orthonormal basis_;
  fit::Column best_;  // Qᵀ S, entry after entry: a change in it is the same change in the fit
};

}  // namespace yeescope::networks
