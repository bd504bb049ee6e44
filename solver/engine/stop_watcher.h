#pragma once

#include <optional>
#include <span>

#include "analysis/batch.h"

namespace yeescope {

/// Follows the stored energy from batch to batch, and says when a run should end.
class StopWatcher {
 public:
  explicit StopWatcher(const Model& model);

  /// `energies` are those of the x planes after `batch`.
  std::optional<Ending> look(const Batch& batch, std::span<const double> energies);

  /// The energy over its peak.
  [[nodiscard]] double ratio() const { return peak_ > 0 ? energy_ / peak_ : energy_; }
  /// A guess, from how fast the energy has fallen since the sources ended.
  [[nodiscard]] double steps_left() const;

 private:
  const Model* model_;
  double push_ = 0;   ///< The most that the root of the energy can gain from a signal of 1.
  double bound_ = 0;  ///< The most that the root of the energy can have gained by now.
  double energy_ = 0;
  double peak_ = 0;
  Index steps_ = 0;
};

}  // namespace yeescope
