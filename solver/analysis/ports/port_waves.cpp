#include "analysis/ports/port_waves.h"

#include "model/guided/mode_monitor.h"
#include "scene/json_text.h"
#include "scene/port_roles.h"

namespace yeescope {
namespace {

// a = (V + R I) / √(8R) and b = (V − R I) / √(8R), so that |a|² − |b|² = ½ Re V I*.
PortWaves against(double resistance, Complex voltage, Complex current, Complex line) {
  const double root = std::sqrt(8 * resistance);
  return {voltage,
          current,
          (voltage + resistance * current) / root,
          (voltage - resistance * current) / root,
          resistance,
          line};
}

int port_of(const MonitorSpectra& spectra) {
  return std::get<PortTable>(spectra.monitor().output).port;
}

}  // namespace

GuidedPort::GuidedPort(const Model& model, int number)
    : grid_(model.grid()),
      port_(std::get<ModePort>(model.spec().ports[number].type)),
      placed_(modes_at(model.modes, item_path("ports", number)).seen_from_ahead()),
      line_(model.geometry, placed_, model.band.middle()) {}

PortWaves GuidedPort::waves_of(const ModeWave& wave,
                               const std::array<Complex, 2>& amplitudes) const {
  const int inward = port_.direction[placed_.plane.normal] > 0 ? 0 : 1;
  const LineFigures figures = line_.of(wave);
  const Complex shift = wave.advance.over(port_.reference_shift);
  const Complex in = std::conj(figures.turn * amplitudes[inward] * shift);
  const Complex out = std::conj(figures.turn * amplitudes[1 - inward] / shift);
  const Complex z = std::conj(figures.impedance);
  const Complex voltage = std::sqrt(2.0 * z) * (in + out);
  const Complex current = std::sqrt(2.0 / z) * (in - out);
  return port_.impedance ? against(*port_.impedance, voltage, current, z)
                         : PortWaves{voltage, current, in, out, z, z};
}

PortWaves GuidedPort::waves(double frequency, const PlanePatches& patches) const {
  const ModeWave wave = placed_.wave(grid_, placed_.used.begin, frequency);
  return waves_of(wave, mode_amplitudes(placed_, wave, on_edges(placed_, patches),
                                        line_.rim_term(wave, patches)));
}

// The waves are linear in the conjugates of the amplitudes.
void GuidedPort::add_weights(double frequency, Complex of_in, Complex of_out,
                             PlanePatches& weights) const {
  const ModeWave wave = placed_.wave(grid_, placed_.used.begin, frequency);
  const auto factor_of = [&](const std::array<Complex, 2>& amplitudes) {
    const PortWaves unit = waves_of(wave, amplitudes);
    return std::conj(of_in * unit.in + of_out * unit.out);
  };
  const Complex of_rim =
      add_mode_weights(placed_, wave, {factor_of({1, 0}), factor_of({0, 1})}, weights);
  line_.add_rim_weights(wave, of_rim, weights);
}

PortWaves lumped_waves(const MonitorSpectra& spectra, std::size_t frame) {
  const double resistance =
      impedance_of(spectra.model.spec().ports[port_of(spectra)]).value_or(kUsualImpedance);
  const auto phasor = [&](std::size_t channel) {
    return std::conj(spectra.recorder.phasor(spectra.index, channel, frame));
  };
  return against(resistance, phasor(0), phasor(1), resistance);
}

std::vector<PortWaves> port_waves(const MonitorSpectra& spectra) {
  std::vector<PortWaves> waves(spectra.frequencies().size());
  if (spectra.monitor().patches.empty()) {
    for (std::size_t f = 0; f < waves.size(); ++f) waves[f] = lumped_waves(spectra, f);
    return waves;
  }
  const GuidedPort port(spectra.model, port_of(spectra));
  for_each_frequency(spectra, port.placed(), [&](Index f, const PlanePatches& patches) {
    waves[f] = port.waves(spectra.frequencies()[f], patches);
  });
  return waves;
}

}  // namespace yeescope
