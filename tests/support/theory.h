// Closed-form answers, with exp(−iωt). None of this shares code with the solver.
#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "yeescope/scene_spec.h"

namespace yeescope::theory {

using Complex = std::complex<double>;
inline constexpr double kC = 299792458;
inline constexpr double kEta = 376.730313668;
inline constexpr double kTurn = 2 * std::numbers::pi;
inline constexpr Complex kI{0, 1};

inline double wavenumber(double frequency) { return kTurn * frequency / kC; }

/// Of a dipole of 1 A·m in vacuum.
inline double hertz_power(double frequency) {
  return kEta * std::pow(wavenumber(frequency), 2) / (6 * kTurn);
}

/// Ex, Ey, Ez, Hx, Hy and Hz at `r` from a dipole of moment `p` in vacuum.
inline std::array<Complex, 6> hertz_fields(const Vec3& p, const Vec3& r, double frequency) {
  const double distance = std::hypot(r[0], r[1], r[2]);
  const double k = wavenumber(frequency);
  const double u = k * distance;
  const Complex green = std::exp(kI * u) / (2 * kTurn * distance);
  const double along = (p[0] * r[0] + p[1] * r[1] + p[2] * r[2]) / (distance * distance);
  std::array<Complex, 6> fields;
  for (int a = 0; a < 3; ++a) {
    fields[a] =
        kI * k * kEta * green *
        ((1.0 + kI / u - 1 / (u * u)) * p[a] - (1.0 + 3.0 * kI / u - 3 / (u * u)) * r[a] * along);
    const double cross = r[(a + 1) % 3] * p[(a + 2) % 3] - r[(a + 2) % 3] * p[(a + 1) % 3];
    fields[3 + a] = (kI * k - 1 / distance) * green * cross / distance;
  }
  return fields;
}

/// Airy's transmission through a slab at normal incidence, from face to face.
inline Complex slab_transmission(Complex permittivity, double permeability, double thickness,
                                 double frequency) {
  const Complex phase = std::sqrt(permittivity * permeability) * wavenumber(frequency) * thickness;
  const Complex impedance = std::sqrt(permeability / permittivity);
  return 1.0 / (std::cos(phase) - 0.5 * kI * (impedance + 1.0 / impedance) * std::sin(phase));
}

/// The power of a dipole at the centre of a dielectric ball, over its power in vacuum. By
/// reciprocity this is |d₁|², Mie's first internal coefficient.
inline double ball_enhancement(double permittivity, double radius, double frequency) {
  const double m = std::sqrt(permittivity);
  const double x = wavenumber(frequency) * radius;
  const double y = m * x;
  const double psi = std::sin(y) / y - std::cos(y);
  const double psi_slope = std::cos(y) / y - std::sin(y) / (y * y) + std::sin(y);
  const Complex xi = -std::exp(kI * x) * (1.0 + kI / x);
  const Complex xi_slope = std::exp(kI * x) * (-kI + 1 / x + kI / (x * x));
  return std::norm(m / (m * psi * xi_slope - xi * psi_slope));
}

}  // namespace yeescope::theory
