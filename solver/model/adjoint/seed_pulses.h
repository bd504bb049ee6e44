// The signals with which one run of the adjoint serves all frequencies.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/view.h"

namespace yeescope {

inline constexpr std::size_t kMaxPulsedFrequencies = 128;

/// Two pulses for each frequency. Their transforms, Σ b(n) exp(iω(n + 1)Δt), are 1 and i there, and
/// 0 at all the others. None leaves a charge behind.
struct SeedPulses {
  Index steps = 0;
  Index count = 0;
  std::vector<double> values{};  ///< By step, then pulse.

  [[nodiscard]] double at(Index step, Index pulse) const {
    return step >= 0 && step < steps ? values[step * count + pulse] : 0;
  }
};

/// They are as short as lets the frequencies be told apart. There are none if that takes more than
/// `most_steps`.
std::optional<SeedPulses> make_seed_pulses(std::span<const double> frequencies, double time_step,
                                           Index least_steps, Index most_steps);

}  // namespace yeescope
