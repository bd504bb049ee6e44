#pragma once

#include <string>
#include <vector>

#include "modes/mode_curve.h"

namespace yeescope {

/// The most that a `ModeCurve`'s estimate of its error may be.
inline constexpr double kModeTolerance = 1e-3;

/// From this many edges on, the solves of a cross-section take turns, to bound the memory.
inline constexpr std::size_t kLargeSection = 300'000;

/// The modes of one cross-section over a band.
struct Guide {
  CrossSection section;
  Stepping stepping;
  std::vector<ModeCurve> modes;  ///< By falling effective index, in the middle of the band.

  [[nodiscard]] ModeBlend blend(int mode, double frequency) const {
    return modes[mode].at(stepping.wavenumber(frequency));
  }
  /// The greatest estimate of a mode's error between the frequencies that were solved.
  [[nodiscard]] double error_of(int mode) const;
};

/// Solves at the ends and the middle of a band, and then wherever interpolation errs too much, up
/// to a limit. Throws `InputError` at `path` if the modes cannot be found.
Guide solve_guide(const Geometry& geometry, CrossSection section, Stepping stepping, Interval band,
                  int count, const std::string& path);

/// A mode's phase along the normal, as the grid carries it.
struct ModeAdvance {
  /// `cell` is the width of a cell along the normal.
  ModeAdvance(Complex index, double wavenumber, double cell)
      : half_sine(index * wavenumber * cell / 2.0), rate(2.0 * std::asin(half_sine) / cell) {}

  /// sin(βΔ/2) = κΔ/2
  Complex half_sine;
  Complex rate;  ///< β, in rad/m.

  /// cos(βΔ/2): what the mean of the H on both sides of a grid line keeps of it, and so of power.
  [[nodiscard]] Complex half_cosine() const { return std::sqrt(1.0 - half_sine * half_sine); }
  /// exp(iβ · distance)
  [[nodiscard]] Complex over(double distance) const {
    return std::exp(Complex(0, distance) * rate);
  }
};

}  // namespace yeescope
