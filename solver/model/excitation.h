#pragma once

#include <array>
#include <vector>

#include "kernels/view.h"
#include "model/waveform.h"

namespace yeescope {

/// The waveform at the steps of a run, and the same shifted in phase by a quarter turn at every
/// reported frequency. A source of phase φ is driven by cos φ of the one and sin φ of the other.
class Excitation {
 public:
  Excitation() = default;
  /// `band` is where the shift must be true; without it, the shifted signal is not made.
  Excitation(TimeSignal signal, double time_step, std::optional<Interval> band);

  /// Makes room for filtered signals, which start `lead` steps early and end at the step `end`.
  void widen(Index lead, Index end);

  /// Waits for another drive, which ends at that step.
  void extend(Index end) { end_ = end > end_ ? end : end_; }

  /// The two signals during a step, which is half a step before its E.
  [[nodiscard]] std::array<double, 2> at(Index step) const;
  [[nodiscard]] const TimeSignal& signal() const { return signal_; }
  /// The first step without any drive. A continuous wave has none.
  [[nodiscard]] Index end() const { return end_; }
  /// Shifted and filtered pulses start before the waveform does, so all wait for this many steps.
  [[nodiscard]] Index delay() const { return delay_ + lead_; }

 private:
  void shift_pulse(Interval band);

  TimeSignal signal_;
  double time_step_ = 0;
  Index end_ = 0;
  Index delay_ = 0;
  Index lead_ = 0;
  std::vector<double> shifted_;
};

/// More steps than any run takes.
inline constexpr Index kNever = Index{1} << 60;

/// The number of steps that reach `time`.
Index steps_to_reach(double time, double time_step);

}  // namespace yeescope
