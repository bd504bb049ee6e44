// Fits a function of frequency over a scene's band, and turns the result into a material's poles.
#pragma once

#include <functional>

#include "fit/pole_fit.h"
#include "yeescope/material_fit.h"

namespace yeescope {

/// Frequencies in Hz, with both ends.
struct Band {
  double low = 0;
  double high = 0;
};

using Spectrum = std::function<std::complex<double>(double)>;

/// Evenly spaced in their logarithm. A band of no width has one.
std::vector<double> frequencies_across(Band band, int count);

/// Those at which to fit Debye terms alone, which change slowly.
std::vector<double> relaxation_frequencies(Band band);

/// Samples of a permittivity, in which a small loss counts for more than its size.
std::vector<fit::Sample> permittivity_samples(const Spectrum& permittivity,
                                              const std::vector<double>& frequencies);

/// Keeps the constant at `request.least_constant` or more, and so the time step, unless the fit is
/// then poor and a lower one mends it.
fit::PoleSum fit_keeping_time_step(fit::Request request);

/// Each term, times `scale`.
std::vector<Pole> poles_of(const fit::PoleSum& sum, double scale = 1);
/// In S/m.
double conductivity_of(const fit::PoleSum& sum);

/// Fills in the report's samples and errors.
void compare(const Spectrum& data, const Spectrum& fitted, Band band, MaterialFit& report);

}  // namespace yeescope
