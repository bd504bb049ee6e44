#include "analysis/radiation/monitor_spectra.h"

#include "analysis/incident.h"
#include "analysis/ports/port_waves.h"
#include "analysis/spectra.h"
#include "model/radiation/faces.h"

namespace yeescope {
namespace {

// P = −½ Re Σ E · J* ΔV, and the same of H and a magnetic current.
double accepted_power(const MonitorSpectra& spectra, const std::vector<Feed>& feeds,
                      std::size_t frame) {
  Complex work;
  for (const Feed& feed : feeds) {
    const std::vector<Complex> field = spectra.patch(feed.patch, frame);
    auto next = field.begin();
    for (const double x : feed.weights[0]) {
      for (const double y : feed.weights[1]) {
        for (const double z : feed.weights[2]) {
          work += x * y * z * std::conj(feed.amplitude) * *next++;
        }
      }
    }
  }
  return -(work * std::conj(spectra.recorder.source_phasor(spectra.monitor().band, frame))).real() /
         2;
}

std::vector<double> accepted_at_port(MonitorSpectra spectra) {
  const CompiledMonitor& far = spectra.monitor();
  spectra.index = port_monitor(spectra.model.monitors, far.turn,
                               spectra.model.sources.turns[far.turn].port, far.band);
  const std::vector<PortWaves> waves = port_waves(spectra);
  std::vector<double> powers(waves.size());
  std::ranges::transform(waves, powers.begin(), &PortWaves::accepted_power);
  return powers;
}

template <class Incident>
std::vector<double> by_frequency(const MonitorSpectra& spectra, const Incident& incident) {
  std::vector<double> values;
  for (std::size_t frame = 0; frame < spectra.frequencies().size(); ++frame) {
    const auto value = incident(spectra.model, spectra.recorder, spectra.monitor(), frame);
    if (!value) continue;
    values.resize(spectra.frequencies().size());
    values[frame] = *value;
  }
  return values;
}

}  // namespace

std::vector<double> MonitorSpectra::launched() const { return by_frequency(*this, incident_power); }

std::vector<double> MonitorSpectra::intensity() const {
  return by_frequency(*this, incident_intensity);
}

std::vector<Complex> MonitorSpectra::patch(std::size_t patch, std::size_t frame) const {
  std::vector<Complex> values = gather(index, patch, frame);
  const Complex scale =
      recorder.normalisation(monitor().band, frame, field_of(monitor().patches[patch].component));
  for (Complex& value : values) value *= scale;
  return values;
}

SurfaceFields MonitorSpectra::surface(std::size_t products, std::size_t frame) const {
  SurfaceFields fields(products);
  for (std::size_t n = 0; n < 2 * products; ++n) fields[n / 2][n % 2] = patch(n, frame);
  return fields;
}

Radiator radiator_of(const MonitorSpectra& spectra) {
  const Model& model = spectra.model;
  const auto& table = std::get<FarFieldTable>(spectra.monitor().output);
  Radiator radiator{table.box, model.time_step.seconds, spectra_of(model) == Spectra::fourier,
                    spectra.frequencies()};
  for (std::size_t frame = 0; frame < radiator.frequencies.size(); ++frame) {
    const MediumWave wave = wave_in(table.medium, radiator.frequencies[frame]);
    radiator.index.push_back(wave.index);
    radiator.impedance.push_back(wave.impedance);
    if (!table.feeds.empty()) {
      radiator.accepted.push_back(accepted_power(spectra, table.feeds, frame));
    }
  }
  if (!model.sources.turns.empty()) radiator.accepted = accepted_at_port(spectra);
  if (table.holds_sources || !model.sources.turns.empty()) radiator.launched = spectra.launched();
  radiator.intensity = spectra.intensity();
  return radiator;
}

}  // namespace yeescope
