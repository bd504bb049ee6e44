#pragma once

#include "analysis/recorder.h"
#include "engine/stop_watcher.h"

namespace yeescope {

/// Everything on the host that one batch hands to the next. Every rank has the same.
///
/// A run has a turn for each port that it excites, or else one. Each starts from rest, at step 0.
class RunState {
 public:
  explicit RunState(const Model& model);

  void carry(Archive& archive);

  [[nodiscard]] int turn() const { return static_cast<int>(earlier_steps_.size()); }
  /// Of all the turns so far.
  [[nodiscard]] Index steps() const;
  /// Of each of the model's turns.
  [[nodiscard]] std::vector<Index> steps_by_turn() const;
  /// A guess, which takes each turn to come for as long as those so far.
  [[nodiscard]] double steps_left() const;

  /// Of the whole run, which has decayed only if every turn has.
  [[nodiscard]] std::optional<Ending> ending() const;
  /// The greatest with which a turn has ended, or that of this one.
  [[nodiscard]] double energy_ratio() const { return std::max(watcher.ratio(), earlier_ratio_); }
  /// The watcher must have ended this one.
  void begin_next_turn();

  Recorder recorder;
  StopWatcher watcher;  ///< Of this turn.
  double stepping_seconds = 0;

 private:
  const Model* model_;
  std::vector<double> earlier_steps_;
  double earlier_ratio_ = 0;
  bool earlier_decayed_ = true;
};

}  // namespace yeescope
