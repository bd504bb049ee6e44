#pragma once

#include <span>

#include "engine/observer.h"
#include "engine/readings.h"
#include "engine/replays.h"

namespace yeescope {

using Observers = std::span<Observer* const>;

/// Takes an ensemble through batches of steps, for a run or for any pass of an adjoint.
class Stepper {
 public:
  explicit Stepper(Ensemble& ensemble);

  /// Takes the batch that starts after `first` steps of a turn, and waits for its readings.
  const Batch& take(const Course& course, Index first, Observers observers = {});

  [[nodiscard]] Ensemble& ensemble() const { return ensemble_; }
  /// Of the x planes, after the last batch.
  [[nodiscard]] std::span<const double> energies() const { return readings_.energies(); }

 private:
  [[nodiscard]] int driven_steps() const;
  void queue(Observers observers);

  Ensemble& ensemble_;
  Batch batch_;
  Readings readings_;
  Replays replays_;
  Index entered_at_ = 0;  // the step from which the batches have followed each other
};

}  // namespace yeescope
