#pragma once

#include <optional>
#include <span>

#include "analysis/archive.h"
#include "analysis/batch.h"

namespace yeescope {

/// Follows the stored energy from batch to batch, and says when a run should end.
class StopWatcher {
 public:
  explicit StopWatcher(const Model& model);
  /// For an adjoint.
  StopWatcher(const Model& model, Index seeded_steps, Index last_step);

  /// `energies` are those of the x planes after `batch`.
  void look(const Batch& batch, std::span<const double> energies);
  void carry(Archive& archive);

  [[nodiscard]] Index steps() const { return steps_; }
  [[nodiscard]] Index last_step() const { return last_step_; }
  [[nodiscard]] std::optional<Ending> ending() const;

  [[nodiscard]] double joules() const { return energy_ * model_->energy_unit(); }
  /// The energy over its peak.
  [[nodiscard]] double ratio() const { return peak() > 0 ? energy_ / peak() : energy_; }
  /// A guess, from how fast the energy has fallen since the sources ended.
  [[nodiscard]] double steps_left() const;

 private:
  [[nodiscard]] double peak() const { return std::max(peak_, energy_); }
  /// False where a run ended midway through a batch, which a longer run would not have looked at.
  [[nodiscard]] bool at_regular_look() const { return steps_ % model_->stop.batch == 0; }

  const Model* model_;
  Index driven_steps_;
  Index last_step_;
  double growth_;    ///< The most that modulation can multiply the root of the energy by in a step.
  double push_ = 0;  ///< The most that the root of the energy can gain from a signal of 1.
  double bound_ = 0;  ///< The most that the root of the energy can have gained by now.
  double energy_ = 0;
  double peak_ = 0;
  Index steps_ = 0;
};

}  // namespace yeescope
