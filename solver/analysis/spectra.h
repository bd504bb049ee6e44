// What a run's spectra mean.
#pragma once

#include <complex>
#include <string>

#include "model/media_rules.h"
#include "model/model.h"
#include "scene/constants.h"

namespace yeescope {

enum class Spectra : std::uint8_t { normalised, steady_state, fourier };
inline constexpr std::array kSpectraNames{"normalised", "steady_state", "fourier"};

inline Spectra spectra_of(const Model& model) {
  if (model.excitation.signal().continuous) return Spectra::steady_state;
  return mixes_frequencies(model.spec()) ? Spectra::fourier : Spectra::normalised;
}

/// The unit of the spectrum of something that is in `unit`.
inline std::string spectrum_unit(const Model& model, const std::string& unit) {
  return spectra_of(model) == Spectra::fourier ? unit + " s" : unit;
}

inline const char* power_unit(const Model& model) {
  return spectra_of(model) == Spectra::fourier ? "J s" : "W";
}

/// Where the scene makes new frequencies, no waveform can be divided out. This then turns
/// Σ F(t) w(t) exp(iωt), over every step, into what is reported. For a pulse that is the
/// Fourier transform. For a continuous wave it is the peak phasor of each line, with time counted
/// from the wave's first crest, as it is for the one line of a linear scene.
inline std::complex<double> fourier_scale(const Model& model, double frequency) {
  const TimeSignal& signal = model.excitation.signal();
  if (!signal.continuous) return model.time_step.seconds;
  return std::polar(2 / model.sampling.window, -kPi / 2 * frequency / signal.frequency);
}

}  // namespace yeescope
