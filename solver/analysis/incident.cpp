#include "analysis/incident.h"

#include <algorithm>
#include <utility>

namespace yeescope {
namespace {

std::optional<double> as_recorded(std::optional<double> steady, Complex source_phasor) {
  if (!steady) return std::nullopt;
  return *steady * std::norm(source_phasor);
}

}  // namespace

std::optional<double> incident_power(const Model& model, const Recorder& recorder,
                                     const CompiledMonitor& monitor, std::size_t frequency) {
  return as_recorded(launched_power(model.sources.launched_in(monitor.turn),
                                    model.monitors.bands[monitor.band][frequency]),
                     recorder.source_phasor(monitor.band, frequency));
}

std::optional<double> incident_intensity(const Model& model, const Recorder& recorder,
                                         const CompiledMonitor& monitor, std::size_t frequency) {
  return as_recorded(launched_intensity(model.sources.launched_in(monitor.turn),
                                        model.monitors.bands[monitor.band][frequency]),
                     recorder.source_phasor(monitor.band, frequency));
}

std::vector<Column> incident_columns(const Model& model, const Recorder& recorder,
                                     const CompiledMonitor& monitor,
                                     const std::vector<double>& powers) {
  std::vector<Column> columns;
  const auto add_ratio = [&](Column column, const auto& incident) {
    for (std::size_t f = 0; f < powers.size(); ++f) {
      const std::optional<double> divisor = incident(model, recorder, monitor, f);
      if (!divisor) return;
      column.values.push_back(powers[f] / *divisor);
    }
    columns.push_back(std::move(column));
  };
  add_ratio({"fraction", "1"}, incident_power);
  add_ratio({"cross_section", "m^2"}, incident_intensity);
  const std::span launched = model.sources.launched_in(monitor.turn);
  const auto oblique = std::ranges::find_if(
      launched, [](const Launched& source) { return source.angle != nullptr; });
  if (oblique == launched.end()) return columns;
  Column& angle = columns.emplace_back(Column{"angle", "deg"});
  for (const double f : model.monitors.bands[monitor.band]) {
    angle.values.push_back(oblique->angle(f));
  }
  return columns;
}

}  // namespace yeescope
