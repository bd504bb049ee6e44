#include "materials/band_fit.h"

#include <fmt/format.h>

#include <algorithm>

#include "scene/constants.h"

namespace yeescope {

std::vector<double> frequencies_across(Band band, int count) {
  std::vector<double> frequencies{band.low};
  if (band.high <= band.low) return frequencies;
  for (int n = 1; n < count; ++n) {
    frequencies.push_back(band.low * std::pow(band.high / band.low, n / (count - 1.0)));
  }
  frequencies.back() = band.high;
  return frequencies;
}

std::vector<double> relaxation_frequencies(Band band) {
  return frequencies_across(
      band, std::clamp(static_cast<int>(8 * std::log(band.high / band.low)), 16, 120));
}

// Silver's loss is a fortieth of its permittivity, and decides how a plasmon decays. So the loss is
// held to ten times the tolerance, though not far below its greatest value, which no sum of a few
// poles could follow. Lossless data are held to a loss tangent of a thousandth of the tolerance.
std::vector<fit::Sample> permittivity_samples(const Spectrum& permittivity,
                                              const std::vector<double>& frequencies) {
  std::vector<fit::Sample> samples;
  double greatest = 0;
  for (const double frequency : frequencies) {
    const std::complex<double> value = permittivity(frequency);
    samples.push_back({frequency, value, std::max(1.0, std::abs(value))});
    greatest = std::max(greatest, value.imag() / samples.back().real_scale);
  }
  for (fit::Sample& sample : samples) {
    const double loss = sample.value.imag() / sample.real_scale;
    sample.imag_scale = sample.real_scale * std::min(1.0, 9 * loss + greatest + 1e-3);
  }
  return samples;
}

fit::PoleSum fit_keeping_time_step(fit::Request request) {
  constexpr double kPoor = 0.01;
  const double least_real = std::ranges::min(request.samples, {}, [](const fit::Sample& sample) {
                              return std::abs(sample.value);
                            }).value.real();
  const fit::Outcome kept = fit::fit_poles(request);
  if (kept.error <= std::max(kPoor, request.tolerance) ||
      kept.sum.constant > request.least_constant) {
    return kept.sum;
  }
  // The time step falls with the square root of the constant.
  request.least_constant =
      std::clamp(0.7 * least_real, 0.25 * request.least_constant, 0.7 * request.least_constant);
  const fit::Outcome lowered = fit::fit_poles(request);
  return lowered.error < kept.error / 3 ? lowered.sum : kept.sum;
}

std::vector<Pole> poles_of(const fit::PoleSum& sum, double scale) {
  std::vector<Pole> poles;
  for (const fit::Term& term : sum.terms) {
    const double strength = scale * term.strength;
    if (term.kind == fit::Kind::debye) {
      poles.push_back({DebyePole{strength, 1 / (2 * kPi * term.damping)}});
    } else if (term.kind == fit::Kind::drude) {
      poles.push_back({DrudePole{std::sqrt(strength), term.damping}});
    } else {
      poles.push_back({LorentzPole{strength, term.frequency, term.damping,
                                   scale * term.skew * term.damping / term.frequency}});
    }
  }
  return poles;
}

double conductivity_of(const fit::PoleSum& sum) {
  return 2 * kPi * kVacuumPermittivity * sum.conduction;
}

void compare(const Spectrum& data, const Spectrum& fitted, Band band, MaterialFit& report) {
  constexpr int kCompared = 401;  // more than were fitted, and between them
  const auto loss = [&](std::complex<double> value) {
    return report.surface ? value.real() : value.imag();
  };
  double squares = 0;
  double greatest_loss = 0;
  for (const double frequency : frequencies_across(band, kCompared)) {
    MaterialSample sample{frequency, data(frequency), fitted(frequency)};
    const double size = std::max(std::abs(sample.data), report.surface ? 0.0 : 1.0);
    sample.error = std::abs(sample.fit - sample.data) / size;
    squares += sample.error * sample.error;
    report.worst_error = std::max(report.worst_error, sample.error);
    report.loss_error =
        std::max(report.loss_error, std::abs(loss(sample.fit - sample.data)) / size);
    greatest_loss = std::max(greatest_loss, loss(sample.data) / size);
    report.samples.push_back(sample);
  }
  report.rms_error = std::sqrt(squares / static_cast<double>(report.samples.size()));
  constexpr double kLossless = 1e-4;
  report.loss_error /= std::max(greatest_loss, kLossless);
}

std::string MaterialFit::summary() const {
  return fmt::format(
      "{}: {} pole{}, error {:.2g}% rms and {:.2g}% at worst, of the loss {:.2g}% ({})", name,
      poles, poles == 1 ? "" : "s", 100 * rms_error, 100 * worst_error, 100 * loss_error, source);
}

std::string MaterialFit::csv() const {
  std::string text = surface ? "frequency,data_re,data_im,fit_re,fit_im,error\n"
                             : "frequency,data_re,data_im,fit_re,fit_im,error,wavelength,data_n,"
                               "data_k,fit_n,fit_k\n";
  for (const auto& [frequency, data, fit, error] : samples) {
    text += fmt::format("{},{},{},{},{},{}", frequency, data.real(), data.imag(), fit.real(),
                        fit.imag(), error);
    if (!surface) {
      text += fmt::format(",{},{},{},{},{}", kLightSpeed / frequency, std::sqrt(data).real(),
                          std::sqrt(data).imag(), std::sqrt(fit).real(), std::sqrt(fit).imag());
    }
    text += '\n';
  }
  return text;
}

}  // namespace yeescope
