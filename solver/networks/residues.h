#pragma once

#include "networks/rational_model.h"

namespace yeescope::networks {

/// A gain that falls to 1 well above the band, where a grid reflects everything and any more would
/// oscillate. With a gain of 1, it is passivity.
struct GainLimit {
  double gain = 1;

  [[nodiscard]] double at(double omega) const;
};

/// Fits samples with given poles, so that the model stays tame where there are none.
class ResidueFit {
 public:
  ResidueFit(const Samples& samples, Poles poles, const GainLimit& limit);

  [[nodiscard]] RationalModel best() const { return model_of(best_); }
  /// The best whose gain is within the limit at every frequency.
  [[nodiscard]] RationalModel bounded() const;

 private:
  [[nodiscard]] RationalModel model_of(const fit::Column& parts) const;
  void add_cuts(const SMatrix& s, double omega, double limit, fit::Columns& cuts) const;

  int ports_;
  GainLimit limit_;
  Poles poles_;
  Orthonormal basis_;
  fit::Column best_;  // Qᵀ S, entry after entry: a change in it is the same change in the fit
};

}  // namespace yeescope::networks
