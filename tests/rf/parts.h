// Files for circuits and networks, with what they should do.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "rf/lines.h"

namespace yeescope::test {

using TwoPort = std::array<Complex, 4>;  ///< S11, S21, S12, S22.

/// A lossy, unsymmetric π section, behind a delay.
inline TwoPort pi_section(double frequency, double delay = 0) {
  const Complex s(0, 2 * std::numbers::pi * frequency);
  const Complex z = (4.0 + s * 6e-9) / 50.0;
  const std::array y{s * 1e-12 * 50.0, s * 2.5e-12 * 50.0};
  const std::array abcd{1.0 + z * y[1], z, y[0] + y[1] + y[0] * y[1] * z, 1.0 + z * y[0]};
  const auto [a, b, c, d] = abcd;
  const Complex sum = a + b + c + d;
  const Complex turn = std::exp(-s * delay);
  return {(a + b - c - d) / sum, 2.0 * turn / sum, 2.0 * turn / sum,
          (b + d - a - c) / sum * turn * turn};
}

inline constexpr const char* kPiNetlist = R"(* a pi section
.subckt pi a b
C1 a 0 1p
R1 a m 4
L1 m b 6n
C2 b 0 2.5p
.ends
)";

/// From 10 MHz to `top`.
inline std::string two_port_text(const std::function<TwoPort(double)>& network, double top = 6e9) {
  std::string text = "# Hz S RI R 50\n";
  for (int n = 0; n <= 300; ++n) {
    const double frequency = std::lerp(1e7, top, n / 300.0);
    text += fmt::to_string(frequency);
    for (const Complex value : network(frequency)) {
      text += fmt::format(" {} {}", value.real(), value.imag());
    }
    text += '\n';
  }
  return text;
}

}  // namespace yeescope::test
