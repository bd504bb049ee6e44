#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "materials/fitted.h"

namespace yeescope {

// The causal medium whose loss tangent is the same at every frequency is
//   ε = ε′(f₀) (1 + i tan δ) (f / f₀)^(−2δ/π),
// which is a continuum of Debye poles. A few of them and a conductivity follow it over the band.
// Poles are the same along every axis, so an anisotropic material gets the loss of its mean ε′.
FittedMaterial fit_loss_tangent(Material material, Band band) {
  const Vec3 given = material.permittivity;
  const double mean = (given[0] + given[1] + given[2]) / 3;
  const double reference = material.reference_frequency.value_or(std::sqrt(band.low * band.high));
  const double exponent = -2 * std::atan(material.loss_tangent) / std::numbers::pi;
  const Spectrum wanted = [&](double frequency) {
    return mean * std::complex(1.0, material.loss_tangent) *
           std::pow(frequency / reference, exponent);
  };
  const double least = std::ranges::min(given);
  const fit::PoleSum sum = fit_keeping_time_step(
      {.samples = permittivity_samples(wanted, relaxation_frequencies(band)),
       .least_constant = mean - least + std::min(1.0, least),
       .resonant = false,
       .tolerance = material.fit.tolerance / 2,  // the loss is all that there is to fit
       .most_terms = static_cast<int>(material.fit.most_poles)});

  FittedMaterial fitted{.material = material};
  fitted.material.poles = poles_of(sum);
  for (std::size_t a = 0; a < 3; ++a) {
    fitted.material.permittivity[a] = std::max(sum.constant + (given[a] - mean), given[a] / 16);
    fitted.material.conductivity[a] += conductivity_of(sum);
  }
  fitted.report.source = fmt::format("a loss tangent of {:g}", material.loss_tangent);
  fitted.report.poles = static_cast<int>(sum.terms.size());
  compare(wanted, [&](double frequency) { return sum.at(frequency); }, band, fitted.report);
  return fitted;
}

}  // namespace yeescope
