#include <fmt/format.h>

#include <algorithm>

#include "materials/fitted.h"
#include "scene/dispersion.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::complex<double> measured_permittivity(const NkSet& data, double frequency) {
  const double wavelength = reciprocal_um(frequency);
  const auto distance = [&](const NkData& file) {
    return std::max({0.0, file.shortest() - wavelength, wavelength - file.longest()});
  };
  const NkData& file = *std::ranges::min_element(data.files, {}, distance);
  const std::complex<double> index =
      file.index_at(std::clamp(wavelength, file.shortest(), file.longest()));
  return index * index;
}

bool is_usable(std::complex<double> permittivity) { return std::abs(permittivity) < 1e30; }

}  // namespace

Band NkSet::band() const {
  return {reciprocal_um(std::ranges::max_element(files, {}, &NkData::longest)->longest()),
          reciprocal_um(std::ranges::min_element(files, {}, &NkData::shortest)->shortest())};
}

bool NkSet::covers(Band wanted) const {
  constexpr double kSlack = 1.001;  // for a band that was converted with c = 3e8
  return band().low <= wanted.low * kSlack && wanted.high <= band().high * kSlack;
}

FittedMaterial fit_measured(Material material, const NkSet& data, Band band, Band guard) {
  constexpr int kBeside = 6;
  constexpr double kLoosely = 30;
  const Spectrum measured = [&](double frequency) {
    const std::complex<double> value = measured_permittivity(data, frequency);
    if (is_usable(value)) return value;
    throw InputError(
        "", fmt::format("the data give no usable index at {:.4g} um", reciprocal_um(frequency)));
  };
  const int count = std::clamp(static_cast<int>(80 * std::log(band.high / band.low)), 24, 160);
  fit::Request request{.samples = permittivity_samples(measured, frequencies_across(band, count)),
                       .tolerance = material.fit.tolerance,
                       .most_terms = static_cast<int>(material.fit.most_poles),
                       .narrowest = 0.04};
  // Least squares leave their worst error at the ends, so those count for more.
  if (request.samples.size() > 1) {
    for (fit::Sample* end : {&request.samples.front(), &request.samples.back()}) {
      end->real_scale /= 3;
    }
  }
  // The pulse reaches beyond the band, so the fit should not swerve just outside it.
  std::vector<double> beside;
  for (const Band side : {Band{std::max(guard.low, data.band().low), band.low},
                          Band{band.high, std::min(guard.high, data.band().high)}}) {
    if (side.high <= side.low) continue;
    for (const double frequency : frequencies_across(side, kBeside)) {
      if (is_usable(measured_permittivity(data, frequency))) beside.push_back(frequency);
    }
  }
  const double looseness = kLoosely * std::sqrt(count / std::ssize(request.samples));
  for (fit::Sample sample : permittivity_samples(measured, beside)) {
    sample.imag_scale = sample.real_scale *= looseness;
    sample.in_band = false;
    request.samples.push_back(sample);
  }

  const fit::PoleSum sum = fit_keeping_time_step(std::move(request));
  Material fitted{.permittivity = {sum.constant, sum.constant, sum.constant},
                  .poles = poles_of(sum)};
  fitted.conductivity.fill(conductivity_of(sum));
  MaterialFit report{.poles = static_cast<int>(fitted.poles.size())};
  compare(
      measured, [&](double f) { return constants_at(fitted, f).permittivity[0]; }, band, report);
  material.permittivity = fitted.permittivity;
  material.poles = fitted.poles;
  for (double& conductivity : material.conductivity) conductivity += fitted.conductivity[0];
  return {std::move(material), std::move(report)};
}

}  // namespace yeescope
