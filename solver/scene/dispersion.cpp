#include "scene/dispersion.h"

#include "scene/constants.h"

namespace yeescope {
namespace {

constexpr double kTurn = 2 * kPi;

Rational as_rational(const LorentzPole& pole) {
  const double resonance = kTurn * pole.frequency;
  return {{pole.strength * resonance * resonance, pole.skew * resonance},
          {resonance * resonance, kTurn * pole.damping, 1}};
}

Rational as_rational(const DrudePole& pole) {
  return {{std::pow(kTurn * pole.frequency, 2), 0}, {0, kTurn * pole.damping, 1}};
}

Rational as_rational(const DebyePole& pole) { return {{pole.strength, 0}, {1, pole.time, 0}}; }

}  // namespace

Rational rational_of(const Pole& pole) {
  return std::visit([](const auto& typed) { return as_rational(typed); }, pole.type);
}

std::complex<double> susceptibility(const std::vector<Pole>& poles, double frequency) {
  const std::complex<double> s(0, -kTurn * frequency);
  std::complex<double> sum;
  for (const Pole& pole : poles) {
    const auto [a, b] = rational_of(pole);
    sum += (a[0] + a[1] * s) / (b[0] + (b[1] + b[2] * s) * s);
  }
  return sum;
}

double turnover_at(double frequency) { return kTurn * frequency * kVacuumPermittivity; }

Constants constants_at(const Material& material, double frequency) {
  const std::complex<double> electric = susceptibility(material.poles, frequency);
  const std::complex<double> magnetic = susceptibility(material.magnetic_poles, frequency);
  Constants constants;
  for (std::size_t a = 0; a < 3; ++a) {
    const double loss = material.conductivity[a] / turnover_at(frequency);
    constants.permittivity[a] = std::complex(material.permittivity[a], loss) + electric;
    constants.permeability[a] = material.permeability[a] + magnetic;
  }
  return constants;
}

}  // namespace yeescope
