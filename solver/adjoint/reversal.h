// Going through a run backwards with a fixed number of saved states, by binomial checkpointing
// (Griewank, 1992). With s states and r passes over each window, it covers (s + r)! / s! r!
// windows.
#pragma once

#include <functional>

#include "kernels/view.h"

namespace yeescope {

inline constexpr int kAtRest = -1;  ///< The slot of the state before the first window.

/// Windows are numbered from 0, and state n is that before window n.
struct ReversalSteps {
  std::function<void(int slot)> save;
  std::function<void(int slot)> restore;
  std::function<void(Index from, Index to)> advance;
  /// Called for each window, the last first, in the state before it. It may leave any state.
  std::function<void(Index window)> reverse;
};

void reverse_windows(Index windows, int slots, const ReversalSteps& steps);

}  // namespace yeescope
