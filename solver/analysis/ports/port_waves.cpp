#include "analysis/ports/port_waves.h"

#include "analysis/mode_planes.h"
#include "model/guided/line_impedance.h"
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

std::vector<PortWaves> guided_waves(const MonitorSpectra& spectra, const ModePort& port,
                                    const std::string& path) {
  const Model& model = spectra.model;
  const PlacedModes placed = modes_at(model.modes, path).seen_from_ahead();
  const LineImpedance line(model.geometry, placed, model.band.middle());
  const int inward = port.direction[placed.plane.normal] > 0 ? 0 : 1;
  std::vector<PortWaves> waves(spectra.frequencies().size());
  for_each_frequency(spectra, placed, [&](Index f, const PlanePatches& patches) {
    const ModeWave wave = placed.wave(model.grid(), placed.used.begin, spectra.frequencies()[f]);
    const auto amplitudes =
        mode_amplitudes(placed, wave, on_edges(placed, patches), line.rim_term(wave, patches));
    const LineFigures figures = line.of(wave);
    const Complex shift = wave.advance.over(port.reference_shift);
    const Complex in = std::conj(figures.turn * amplitudes[inward] * shift);
    const Complex out = std::conj(figures.turn * amplitudes[1 - inward] / shift);
    const Complex z = std::conj(figures.impedance);
    const Complex voltage = std::sqrt(2.0 * z) * (in + out);
    const Complex current = std::sqrt(2.0 / z) * (in - out);
    waves[f] = port.impedance ? against(*port.impedance, voltage, current, z)
                              : PortWaves{voltage, current, in, out, z, z};
  });
  return waves;
}

}  // namespace

std::vector<PortWaves> port_waves(const MonitorSpectra& spectra) {
  const int number = std::get<PortTable>(spectra.monitor().output).port;
  const Port& port = spectra.model.spec().ports[number];
  if (const auto* mode = std::get_if<ModePort>(&port.type)) {
    return guided_waves(spectra, *mode, item_path("ports", number));
  }
  const double resistance = impedance_of(port).value_or(kUsualImpedance);
  std::vector<PortWaves> waves;
  for (std::size_t f = 0; f < spectra.frequencies().size(); ++f) {
    const auto phasor = [&](std::size_t channel) {
      return std::conj(spectra.recorder.phasor(spectra.index, channel, f));
    };
    waves.push_back(against(resistance, phasor(0), phasor(1), resistance));
  }
  return waves;
}

}  // namespace yeescope
