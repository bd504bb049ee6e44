#include "model/cautions.h"

#include <fmt/format.h>

#include "model/coupled_media.h"
#include "scene/constants.h"
#include "scene/dispersion.h"
#include "scene/units.h"

namespace yeescope {
namespace {

// The radiated power is a part (kΔ)³ of what swings to and fro in a dipole's own cell. On a very
// fine grid, or beside a layer, small errors in the latter swamp it.
std::optional<std::string> emission_caution(const Model& model, const CompiledMonitor& monitor,
                                            const EmissionTable& table) {
  constexpr double kFinestGrid = 200;
  constexpr int kNearLayer = 3;
  constexpr double kLossThatShows = 1e-5;
  if (table.medium.conductivity != Vec3{} ||
      susceptibility(table.medium.poles, model.geometry.frequency()).imag() > kLossThatShows) {
    return "a dipole in a conductor or a lossy medium gives a power that depends on the cell size, "
           "and purcell compares it with the lossless medium";
  }
  const Vec3& position = std::get<DipoleSource>(table.dipole.type).position;
  double largest = 0;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = model.grid()[a];
    const int cell = axis.cell_at(position[a]);
    largest = std::max(largest, axis.extent(Stagger::cell, cell).size());
    if ((axis.face(0).layers > 0 && cell < axis.physical_cells().begin + kNearLayer) ||
        (axis.face(1).layers > 0 && cell >= axis.physical_cells().end - kNearLayer)) {
      return "the dipole is so near an absorbing layer that this alters its power";
    }
  }
  const double lowest = model.monitors.bands[monitor.band].front();
  const double cells =
      kLightSpeed / (lowest * largest * densest_index({{"", table.medium}}, lowest));
  if (cells <= kFinestGrid) return std::nullopt;
  return fmt::format(
      "at {} there are {:.0f} cells a wavelength, and the dipole's near field may swamp "
      "its power; use float64, a narrow band and a deep decay",
      show(model.spec().units, Quantity::frequency, lowest), cells);
}

std::optional<std::string> snapshots_caution(const Model& model, const CompiledMonitor& monitor) {
  constexpr double kWorthSaying = 10e9;
  const auto& [x, y, z] = monitor.patches[0].coordinates;
  const Index frames = model.stop.last_step / monitor.every;
  const double bytes = static_cast<double>(x.size() * y.size() * z.size()) *
                       static_cast<double>(monitor.patches.size() * frames) * value_bytes(model);
  if (model.stop.expected_steps == model.stop.last_step || bytes < kWorthSaying) {
    return std::nullopt;
  }
  return fmt::format(
      R"(if the scene rings on, it may write up to {}; "time" or "steps" bounds that)",
      show_bytes(bytes));
}

// A Hann window of length T keeps lines apart from 2/T on.
std::optional<std::string> window_caution(const Model& model) {
  const std::vector<double> tones = modulation_tones(model.geometry);
  const double window = model.sampling.window * model.time_step.seconds;
  if (window == 0 || tones.empty() || window * tones.front() > 2 - 1e-9) return std::nullopt;
  return fmt::format(
      R"(the phasors are taken over {}, too short to part the sidebands; that needs {}, from a longer run and more "periods")",
      show(model.spec().units, Quantity::time, window),
      show(model.spec().units, Quantity::time, 2 / tones.front()));
}

}  // namespace

void add_cautions(Model& model) {
  for (std::size_t m = 0; m < model.spec().monitors.size(); ++m) {
    const CompiledMonitor& monitor = model.monitors.list[m];
    std::optional<std::string> caution;
    if (const auto* table = std::get_if<EmissionTable>(&monitor.output)) {
      caution = emission_caution(model, monitor, *table);
    }
    if (std::holds_alternative<SnapshotArray>(monitor.output)) {
      caution = snapshots_caution(model, monitor);
    }
    if (caution) model.warnings.push_back(monitor.path + ": " + *caution);
  }
  if (const auto caution = window_caution(model)) model.warnings.push_back("run: " + *caution);
  const TimeSignal& signal = model.excitation.signal();
  if (signal.continuous &&
      static_cast<double>(model.sampling.first) * model.time_step.seconds <
          signal.continuous->ramp / signal.frequency + crossing_time(model.geometry)) {
    model.warnings.emplace_back(
        "run: the phasors are taken before the steady wave can have crossed the domain");
  }
}

}  // namespace yeescope
