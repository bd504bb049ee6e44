#include "analysis/mode_table.h"

#include <string>

#include "analysis/incident.h"
#include "analysis/mode_planes.h"
#include "analysis/row_writer.h"
#include "analysis/spectra.h"
#include "model/guided/mode_monitor.h"
#include "model/guided/mode_profile.h"

namespace yeescope {

std::vector<Column> mode_columns(const MonitorSpectra& spectra) {
  const Model& model = spectra.model;
  const PlacedModes& placed = modes_at(model.modes, spectra.monitor().path);
  const std::string amplitude = spectrum_unit(model, "sqrt(W)");
  const std::string power = power_unit(model);
  const std::array<std::string, 2> ways{"forward", "backward"};

  struct Found {
    ModeFigures figures;
    std::array<Complex, 2> amplitudes;
  };
  std::vector<std::vector<Found>> found(spectra.frequencies().size());
  for_each_frequency(spectra, placed, [&](Index f, const PlanePatches& patches) {
    const double frequency = spectra.frequencies()[f];
    const auto fields = on_edges(placed, patches);
    for (int mode = 0; mode < placed.used.end; ++mode) {
      const ModeWave wave = placed.wave(model.grid(), mode, frequency);
      found[f].push_back(
          {figures_of(placed, wave, frequency), mode_amplitudes(placed, wave, fields)});
    }
  });

  RowWriter rows;
  for (std::size_t f = 0; f < found.size(); ++f) {
    const double frequency = spectra.frequencies()[f];
    const auto launched = incident_power(model, spectra.recorder, spectra.monitor(), f);
    for (int mode = 0; mode < placed.used.end; ++mode) {
      const auto& [figures, amplitudes] = found[f][mode];
      const auto watts = [&](int way) { return figures.cut_off ? 0 : std::norm(amplitudes[way]); };
      rows.row().put("frequency", "Hz", frequency).put("mode", "1", mode);
      rows.put("n_eff", "1", figures.effective_index.real());
      for (int way = 0; way < 2 && launched; ++way) {
        rows.put(ways[way], "1", watts(way) / *launched);
      }
      for (int way = 0; way < 2; ++way) rows.put_phasor(ways[way], amplitude, amplitudes[way]);
      for (int way = 0; way < 2; ++way) rows.put(ways[way] + "_power", power, watts(way));
      rows.put("n_group", "1", figures.group_index).put("loss", "dB/m", figures.loss);
    }
  }
  return rows.take();
}

}  // namespace yeescope
