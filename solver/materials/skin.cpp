#include "materials/skin.h"

#include <fmt/format.h>

#include "scene/constants.h"
#include "scene/dispersion.h"

namespace yeescope {
namespace {

using Complex = std::complex<double>;

constexpr double kOpaqueDepths = 12;  // beyond this, Z₁₂ is under 1e-5 of Z₁₁

// −iωμ₀
Complex inductive(double frequency) {
  return {0, -2 * kPi * frequency * kVacuumImpedance / kLightSpeed};
}

// (1 − i) / δ
Complex decay_rate(const Material& metal, double frequency) {
  return std::sqrt(inductive(frequency) * metal.permeability[0] * metal.conductivity[0]);
}

Complex exact_impedance(const Material& metal, double thickness, double frequency) {
  const Complex rate = decay_rate(metal, frequency);
  const Complex solid = rate / metal.conductivity[0];
  return thickness > 0 ? solid / std::tanh(rate * thickness) : solid;
}

Complex leg_impedance(const Skin& skin, double frequency) {
  if (skin.conductance == 0) return 0;
  return 1.0 / Complex(skin.conductance, -2 * kPi * frequency * skin.capacitance);
}

// The leg's time constant. μσt²/6 follows Z₁₂ to first order in x². Past four skin depths that
// would let too much through, and the one that gives the true |Z₁₂| at `frequency` is longer.
double leg_time(const Material& metal, double thickness, double frequency) {
  const Complex x = decay_rate(metal, frequency) * thickness;
  const double matched = std::sqrt(std::max(0.0, std::norm(std::sinh(x) / x) - 1));
  return std::max(std::norm(x) / 6, matched) / (2 * kPi * frequency);
}

}  // namespace

double skin_depth(const Material& metal, double frequency) {
  return 1 / decay_rate(metal, frequency).real();
}

Complex Skin::impedance(double frequency) const {
  return inductive(frequency) * (depth + susceptibility(poles, frequency)) +
         leg_impedance(*this, frequency);
}

Skin fit_skin(const Material& metal, double thickness, Band band) {
  constexpr double kLossTolerance = 5;  // as for a loss tangent
  Skin skin;
  if (thickness > 0 && thickness < kOpaqueDepths * skin_depth(metal, band.low)) {
    // A wide band is matched near its low end, where most gets through.
    const double matched = std::min(std::sqrt(band.low * band.high), 1.5 * band.low);
    skin.conductance = metal.conductivity[0] * thickness;
    skin.capacitance = skin.conductance * leg_time(metal, thickness, matched);
  }
  fit::Request request{.least_constant = 0,
                       .conduction = false,
                       .resonant = false,
                       .tolerance = kLossTolerance * metal.fit.tolerance,
                       .most_terms = static_cast<int>(metal.fit.most_poles)};
  for (const double f : relaxation_frequencies(band)) {
    const Complex whole = exact_impedance(metal, thickness, f);
    const double scale = std::abs(whole.real() / inductive(f));
    request.samples.push_back({f, (whole - leg_impedance(skin, f)) / inductive(f), scale, scale});
  }
  const fit::PoleSum sum = fit::fit_poles(request).sum;
  skin.depth = sum.constant;
  skin.poles = poles_of(sum);
  return skin;
}

FittedMaterial fit_surface(Material metal, Band band) {
  constexpr double kGoodConductor = 100;  // σ / ωε₀
  metal.surface_impedance = true;
  const double thickness = metal.thickness.value_or(0);
  const Skin skin = fit_skin(metal, thickness, band);
  MaterialFit report{
      .source = fmt::format("the surface impedance of {:g} S/m", metal.conductivity[0]),
      .surface = true,
      .poles = static_cast<int>(skin.poles.size())};
  compare([&](double f) { return std::conj(exact_impedance(metal, thickness, f)); },
          [&](double f) { return std::conj(skin.impedance(f)); }, band, report);
  if (metal.conductivity[0] < kGoodConductor * turnover_at(band.high)) {
    report.warnings.emplace_back(
        "it conducts too poorly for a surface impedance, which leaves out the displacement "
        "current");
  }
  return {std::move(metal), std::move(report)};
}

}  // namespace yeescope
