#include "adjoint/reversal.h"

#include <algorithm>

namespace yeescope {
namespace {

// How far to go before the next save, with so many states, the one at the start included. The
// windows before it have then had a pass, and those after it have a state less.
Index windows_to_next_save(Index windows, Index states) {
  Index passes = 1;
  Index before = 1;  // the reach of the same states, with one pass less
  while (before * (states + passes) / passes < windows) {
    before = before * (states + passes) / passes;
    ++passes;
  }
  const Index after = before * states / (states + passes - 1);  // with one state less, too
  return std::min(before, windows - after);
}

void reverse_from(int slot, Index first, Index end, int slots, const ReversalSteps& steps) {
  while (end > first) {
    steps.restore(slot);
    const Index middle = slot + 1 < slots && end - first > 2
                             ? first + windows_to_next_save(end - first, slots - slot)
                             : end - 1;
    steps.advance(first, middle);
    if (middle == end - 1) {
      steps.reverse(middle);
    } else {
      steps.save(slot + 1);
      reverse_from(slot + 1, middle, end, slots, steps);
    }
    end = middle;
  }
}

}  // namespace

void reverse_windows(Index windows, int slots, const ReversalSteps& steps) {
  reverse_from(kAtRest, 0, windows, slots, steps);
}

}  // namespace yeescope
