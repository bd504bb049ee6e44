#include "analysis/resonance_table.h"

#include "analysis/resonances/inversion.h"

namespace yeescope {

std::vector<Column> resonance_columns(const Model& model, const Recorder& recorder,
                                      std::size_t monitor, std::vector<std::string>& warnings) {
  // Of the greatest field that was ever at the point. Less than this may be left by rounding.
  constexpr double kFloor = 1e-6;
  constexpr Index kAmpleSamples = 1000;
  const Index first = model.excitation.end();
  const Index steps = std::ssize(recorder.history(monitor, 0));
  const Index stride =
      std::clamp<Index>((steps - first) / kAmpleSamples, 1,
                        sample_spacing(model.spec(), model.excitation, model.time_step.seconds, 3));
  Ringing signal;
  double greatest = 0;
  for (std::size_t c = 0; c < signal.size(); ++c) {
    const std::vector<double>& history = recorder.history(monitor, c);
    for (const double value : history) {
      greatest = std::isfinite(value) ? std::max(greatest, std::abs(value)) : INFINITY;
    }
    for (Index n = first; n < steps; n += stride) signal[c].push_back(history[n]);
  }
  const double interval = static_cast<double>(stride) * model.time_step.seconds;
  const Interval band = std::get<ResonanceTable>(model.monitors.list[monitor].output).band;
  const Resonances resonances = find_resonances(
      std::move(signal), {band.low * interval, band.high * interval}, kFloor * greatest);
  if (resonances.too_short) {
    warnings.push_back(
        model.monitors.list[monitor].path +
        ": the run is too short to tell all its resonances apart, and some are missing");
  }
  std::vector<Column> columns{{"frequency", "Hz"}, {"q", "1"}, {"amplitude", "V/m"}};
  for (const Resonance& resonance : resonances.found) {
    columns[0].values.push_back(resonance.frequency / interval);
    columns[1].values.push_back(resonance.q);
    columns[2].values.push_back(resonance.amplitude);
  }
  return columns;
}

}  // namespace yeescope
