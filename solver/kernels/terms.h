// Pointwise terms, applied inside a sweep. They are binned by row, in the scene's order.
#pragma once

#include <array>

#include "kernels/layout.h"

namespace yeescope {

/// The part of a known current that lies in one row.
template <class Real>
struct Deposit {
  int axis = 0;
  int signal = 0;
  IndexRange cells;  ///< Along z, aligned.
  int profile = 0;   ///< Where the weights of those cells start.
  Real weight = 0;
};

/// One Yee value that is recorded at every step.
struct Tap {
  int axis = 0;
  int cell = 0;  ///< Along z.
  int slot = 0;
};

/// One value of E to which a port, circuit or wire adds what a lumped slot holds.
using Kick = Tap;

/// Where a row's terms start. They end where the next row's start.
struct RowTerms {
  int deposits = 0;
  int kicks = 0;
  int taps = 0;
};

template <class Real>
struct TermTable {
  DeviceView<const RowTerms> rows;
  DeviceView<const Deposit<Real>> deposits;
  DeviceView<const Real> profiles;
  DeviceView<const Tap> taps;
  DeviceView<const Real> signals;  ///< By step of the batch, then signal.
  DeviceView<Real> recorded;       ///< By step of the batch, then slot.
  int signal_count = 0;
  int slot_count = 0;
  /// Where profiles change in time (see dense.h), each step of a sweep has a copy, this far apart.
  int profile_stride = 0;
  DeviceView<const Kick> kicks{};
  DeviceView<const double> lumped_slots{};
  int kicked_step = -1;  ///< The one step, if any, whose lumped part was taken ahead of the sweep.

  [[nodiscard]] constexpr int profiles_of(int step) const {
    return (step & (kMaxStepsPerSweep - 1)) * profile_stride;
  }
  [[nodiscard]] YEE_HOST_DEVICE Real signal(int step, int which) const {
    return signals[Index{step} * signal_count + which];
  }
};

// curl ← curl + profile(z) · weight · signal(t), where the product is −J Δt / ε₀, or −M c Δt.
template <class Pack, class Real>
YEE_HOST_DEVICE void deposit(const TermTable<Real>& terms, Index row, int k, int step,
                             std::array<Pack, 3>& curl) {
  for (int n = terms.rows[row].deposits; n < terms.rows[row + 1].deposits; ++n) {
    const Deposit<Real>& term = terms.deposits[n];
    if (!term.cells.contains(k)) continue;
    const Pack profile = Pack::load(
        &terms.profiles[terms.profiles_of(step) + term.profile + (k - term.cells.begin)]);
    const Real signal = terms.signal(step, term.signal);
    // A mask keeps the packs in registers: nvcc turns even c == term.axis into indexing.
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) {
      if (((1 << term.axis) & (1 << c)) == 0) continue;
      curl[c] = fma(profile, Pack::fill(term.weight * signal), curl[c]);
    }
  }
}

// E ← E + s, rounded as a deposit between sweeps is (see lumped.h).
template <class Pack, class Real>
YEE_HOST_DEVICE void kick(const TermTable<Real>& terms, Index row, int k,
                          std::array<Pack, 3>& field) {
  for (int n = terms.rows[row].kicks; n < terms.rows[row + 1].kicks; ++n) {
    const Kick term = terms.kicks[n];
    const int lane = term.cell - k;
    if (lane < 0 || lane >= Pack::kWidth) continue;
    const double change = terms.lumped_slots[term.slot];
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) {
      const auto kicked = static_cast<Real>(field[c].lane(lane) + change);
      field[c] = field[c].with_lane(c == term.axis ? lane : -1, kicked);
    }
  }
}

template <class Pack, class Real>
YEE_HOST_DEVICE void record(const TermTable<Real>& terms, Index row, int k, int step,
                            const std::array<Pack, 3>& field) {
  for (int n = terms.rows[row].taps; n < terms.rows[row + 1].taps; ++n) {
    const Tap tap = terms.taps[n];
    if (tap.cell < k || tap.cell >= k + Pack::kWidth) continue;
    Real value = 0;
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) {
      if (c == tap.axis) value = field[c].lane(tap.cell - k);
    }
    terms.recorded[Index{step} * terms.slot_count + tap.slot] = value;
  }
}

}  // namespace yeescope
