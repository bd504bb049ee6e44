#include "model/adjoint/seed_pulses.h"

#include <algorithm>
#include <array>
#include <complex>

#include "fit/least_squares.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

// Each pulse is a sum of the steps u(n + 1) − u(n) of the bursts, which for n from 0 to T are
//   u(n) = sin⁴(πn / T) cos θn,   and the same with sin θn
class Bursts {
 public:
  /// `angles` are the θ, in radians a step.
  Bursts(const std::vector<double>& angles, Index steps) : angles_(angles), steps_(steps) {}

  /// For each pulse, how much of each burst it has, unless they would mostly cancel.
  [[nodiscard]] std::optional<fit::Columns> mixtures() const {
    constexpr double kMostEnergy = 1e3;  // of a pulse's parts, over that of a lone burst
    const fit::Columns columns = spectra();
    fit::Columns targets(columns.size(), fit::Column(columns.size()));
    for (std::size_t n = 0; n < targets.size(); ++n) targets[n][n] = 1;
    fit::Columns amounts = fit::solve_damped(columns, targets, 1e-14);
    fit::Column squares(columns.size());
    std::ranges::transform(columns, columns, squares.begin(), fit::dot);
    for (std::size_t n = 0; n < targets.size(); ++n) {
      double energy = 0;
      for (std::size_t k = 0; k < columns.size(); ++k) {
        energy += squares[k] * amounts[n][k] * amounts[n][k];
      }
      const fit::Column left = fit::remainder_of(targets[n], columns, amounts[n]);
      if (!(energy <= kMostEnergy) || fit::dot(left, left) > 1e-14) return std::nullopt;
    }
    return amounts;
  }

  [[nodiscard]] SeedPulses mixed(const fit::Columns& mixtures) const {
    SeedPulses pulses{steps_, std::ssize(mixtures)};
    fit::Column before = at(0);
    for (Index step = 0; step < steps_; ++step) {
      fit::Column after = at(step + 1);
      std::ranges::transform(after, before, before.begin(), std::minus());
      for (const fit::Column& amounts : mixtures) {
        pulses.values.push_back(fit::dot(amounts, before));
      }
      before = std::move(after);
    }
    return pulses;
  }

 private:
  [[nodiscard]] fit::Column at(Index step) const {
    const auto n = static_cast<double>(step);
    const double window = std::pow(std::sin(kPi * n / static_cast<double>(steps_)), 4);
    fit::Column values;
    for (const double angle : angles_) {
      values.insert(values.end(), {window * std::cos(angle * n), window * std::sin(angle * n)});
    }
    return values;
  }

  // Σ sin⁴(πn / T) exp(iθn), as five geometric series.
  [[nodiscard]] std::complex<double> window_spectrum(double angle) const {
    constexpr std::array kHarmonics{1.0 / 16, -0.25, 0.375, -0.25, 1.0 / 16};
    const auto length = static_cast<double>(steps_);
    std::complex<double> sum;
    for (int m = -2; m <= 2; ++m) {
      const double half = std::remainder(angle + 2 * kPi * m / length, 2 * kPi) / 2;
      const double size = half == 0 ? length : std::sin(half * length) / std::sin(half);
      sum += kHarmonics[m + 2] * size * std::polar(1.0, half * (length - 1));
    }
    return sum;
  }

  // For each burst, the real and the imaginary part of its steps' transform at each frequency.
  [[nodiscard]] fit::Columns spectra() const {
    fit::Columns columns(2 * angles_.size());
    for (std::size_t f = 0; f < angles_.size(); ++f) {
      for (const double angle : angles_) {
        const auto above = window_spectrum(angle + angles_[f]);
        const auto below = window_spectrum(angle - angles_[f]);
        const std::array both{(above + below) / 2.0, (above - below) / std::complex(0.0, 2.0)};
        for (int n = 0; n < 2; ++n) {
          const auto value = (1.0 - std::polar(1.0, angle)) * both[n];
          columns[2 * f + n].insert(columns[2 * f + n].end(), {value.real(), value.imag()});
        }
      }
    }
    return columns;
  }

  const std::vector<double>& angles_;
  Index steps_;
};

}  // namespace

std::optional<SeedPulses> make_seed_pulses(std::span<const double> frequencies, double time_step,
                                           Index least_steps, Index most_steps) {
  constexpr Index kMostValues = Index{1} << 25;
  constexpr Index kFewestSteps = 16;
  std::vector<double> angles(frequencies.size());
  std::ranges::transform(frequencies, angles.begin(),
                         [&](double frequency) { return 2 * kPi * frequency * time_step; });
  most_steps = std::min(most_steps, kMostValues / (2 * std::ssize(angles)));
  for (Index steps = std::max(least_steps, kFewestSteps); steps <= most_steps; steps += steps / 8) {
    const Bursts bursts(angles, steps);
    if (const auto mixtures = bursts.mixtures()) return bursts.mixed(*mixtures);
  }
  return std::nullopt;
}

}  // namespace yeescope
