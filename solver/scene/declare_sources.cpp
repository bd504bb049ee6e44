#include <fmt/format.h>

#include <algorithm>

#include "scene/forms.h"

namespace yeescope::form {

Form<Waveform> waveform() {
  constexpr std::size_t kMaxSamples = 1'000'000;
  const auto frequency = number(Quantity::frequency, kPositive);
  const auto gaussian =
      Record<GaussianWaveform>(
          "gaussian", "sin(2πfτ) exp(−τ²/2σ²), for τ = t − 6σ and σ = 1/(2πw). It ends at 12σ.")
          .required("frequency", &GaussianWaveform::frequency, frequency, "The carrier, f.")
          .required("width", &GaussianWaveform::width, frequency,
                    "The spectrum's standard deviation, w.");
  const auto ricker =
      Record<RickerWaveform>("ricker", "(1 − 2u²) exp(−u²), for u = πf(t − 1.5/f). It ends at 3/f.")
          .required("frequency", &RickerWaveform::frequency, frequency, "The spectrum's peak, f.");
  const auto continuous =
      Record<ContinuousWaveform>("continuous",
                                 "sin(2πft) after a smooth ramp. The run needs `time` or `steps`, "
                                 "and monitors report the one frequency f.")
          .optional("frequency", &ContinuousWaveform::frequency, frequency,
                    "f; by default the only entry of `frequencies`.")
          .optional("ramp", &ContinuousWaveform::ramp, number(Quantity::plain, {.min = 0}),
                    "The length of the ramp, in periods.")
          .optional("periods", &ContinuousWaveform::periods, integer(1, 1e6),
                    "How many of the last periods give the phasors; by default half of those "
                    "after the ramp, and at most 10.");
  const auto table =
      Record<TableWaveform>("table", "Straight lines between samples, and zero outside them.")
          .required("times", &TableWaveform::times, rising(Quantity::time, {.min = 0}, kMaxSamples),
                    "Rising times.")
          .required("values", &TableWaveform::values, list(number(), 2, kMaxSamples),
                    "One for each time.")
          .rule([](const TableWaveform& value, const Node& node) {
            if (value.values.size() != value.times.size()) {
              node.member("values").fail(fmt::format("has {} items for {} times",
                                                     value.values.size(), value.times.size()));
            }
            if (std::ranges::all_of(value.values, [](double v) { return v == 0; })) {
              node.member("values").fail("every value is zero");
            }
          });
  return Record<Waveform>("waveform", "The time signal that every source shares.")
      .variants("type", &Waveform::type, gaussian, ricker, continuous, table)
      .form();
}

Form<Source> source() {
  const std::string polarization = "The direction of the current, scaled to unit length.";
  const auto dipole =
      Record<DipoleSource>(
          "dipole",
          "A point current. Its amplitude is its moment, in A·m, or in V·m if it is magnetic.")
          .required("position", &DipoleSource::position, point(), "Anywhere in the domain.")
          .required("polarization", &DipoleSource::polarization, direction(), polarization)
          .optional("magnetic", &DipoleSource::magnetic, flag(),
                    "Whether its current is magnetic, as a small loop's is.")
          .optional("width", &DipoleSource::width, number(Quantity::length, {.min = 0}),
                    "Spreads it into a Gaussian cloud of this standard deviation.");
  const auto current =
      with_corners(Record<CurrentSource>("current",
                                         "A uniform current. Its amplitude is in A/m² in a volume, "
                                         "A/m on a plane and A on a line."))
          .required("polarization", &CurrentSource::polarization, direction(), polarization);
  const auto mode =
      with_corners(Record<ModeSource>("mode",
                                      "A guided mode, launched one way from a plane. Its amplitude "
                                      "is in √W, at every frequency."))
          .required("direction", &ModeSource::direction, axis_direction(),
                    "Which way along the plane's normal it travels.")
          .optional("mode", &ModeSource::mode, integer(0, kMaxModes - 1), kModeHelp);
  return Record<Source>("source", "An impressed current, or a wave that is launched.")
      .optional("name", &Source::name, name(), "What monitors call it.")
      .variants("type", &Source::type, dipole, current, mode, plane_wave_source(),
                gaussian_beam_source())
      .optional("amplitude", &Source::amplitude, number(), "The peak value, in SI units.")
      .optional("phase", &Source::phase, number(),
                "φ, in degrees. It multiplies the source's phasor by exp(iφ).")
      .form();
}

}  // namespace yeescope::form
