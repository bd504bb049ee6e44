#include "model/model.h"

#include <fmt/format.h>

#include "mesh/images.h"
#include "mesh/visibility.h"
#include "model/adjoint/refusals.h"
#include "model/cautions.h"
#include "model/design_rules.h"
#include "model/fit_bands.h"
#include "model/late_growth.h"
#include "model/lumped/scene_circuits.h"
#include "model/media_rules.h"
#include "model/symmetry.h"
#include "model/waves/aiming.h"
#include "scene/constants.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

Scene stepped_scene(Scene scene) {
  if (scene.spec().solver != Solver::fdtd) throw InputError("solver", "this is only for fdtd");
  return scene;
}

Interval band_of(const SceneSpec& scene) {
  const TimeSignal signal = make_time_signal(scene);
  const Interval carrier{signal.frequency, signal.frequency};
  const Interval listed = listed_band(scene).value_or(carrier);
  if (!signal.continuous) return listed;
  if (!mixes_frequencies(scene)) return carrier;
  return {std::min(listed.low, carrier.low), std::max(listed.high, carrier.high)};
}

double shortest_wavelength(const SceneSpec& scene, Interval band) {
  return band.high > 0 ? kLightSpeed / (band.high * densest_index(substances_of(scene), band.high))
                       : 0;
}

void check_resolution(Model& model) {
  constexpr double kFewCells = 6;
  const SceneSpec& scene = model.spec();
  const std::string highest = show(scene.units, Quantity::frequency, model.band.high);
  const double nyquist = 0.5 / model.time_step.seconds;
  const auto check_carried = [&](const char* path, double frequency) {
    if (frequency < nyquist) return;
    throw InputError(path,
                     fmt::format("{} is above {}, the most that this grid's time step can carry",
                                 show(scene.units, Quantity::frequency, frequency),
                                 show(scene.units, Quantity::frequency, nyquist)));
  };
  if (scene.waveform) check_carried("waveform", make_time_signal(scene).frequency);
  check_carried("frequencies", model.band.high);
  double largest = 0;
  const double wavelength = shortest_wavelength(scene, model.band);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = model.grid()[a];
    // The automatic mesh has large cells only where waves are long.
    const double cell =
        is_automatic(scene.grid, a)
            ? std::min(axis.largest_cell(), wavelength / scene.grid.cells_per_wavelength.value_or(
                                                             kDefaultCellsPerWavelength))
            : axis.largest_cell();
    if (axis.cells() > 1) largest = std::max(largest, cell);
  }
  if (wavelength > 0 && wavelength < kFewCells * largest) {
    model.warnings.push_back(fmt::format(
        "grid: the wavelength at {} in the densest material is only {:.2g} of the largest cells",
        highest, wavelength / largest));
  }
}

// Real fields need the shifted waveform to give a source its phase. Complex ones need it to have no
// negative frequencies, so that their real part is the physical field. Their spectra are exact
// without it, and so a very low band does not lengthen their pulse.
void add_excitation(Model& model) {
  const SceneSpec& scene = model.spec();
  TimeSignal signal = make_time_signal(scene);
  const bool is_complex = model.field_sets == 2;
  std::optional<Interval> shifted;
  if (is_complex && !model.sources.signals.empty()) {
    shifted = {std::max(model.band.low, signal.frequency / 2), model.band.high};
  } else if (std::ranges::any_of(model.sources.signals, [](auto parts) { return parts[1] != 0; })) {
    shifted = model.band;
  }
  Excitation& excitation = model.excitation = {std::move(signal), model.time_step.seconds, shifted};
  const bool for_phases = excitation.delay() > 0 && !is_complex;
  model.signals = {model.sources, excitation, model.band, model.time_step.seconds,
                   model.field_sets};
  const auto in_time = [](const Monitor& monitor) {
    return std::holds_alternative<TimeProbeMonitor>(monitor.type) ||
           std::holds_alternative<TimeFluxMonitor>(monitor.type) ||
           std::holds_alternative<SnapshotsMonitor>(monitor.type);
  };
  if (excitation.delay() > 0 && (for_phases || std::ranges::any_of(scene.monitors, in_time))) {
    model.warnings.push_back(fmt::format(
        "sources: the waveform starts {} steps late, since {} begins before it", excitation.delay(),
        model.sources.filters.empty() ? "a pulse with a phase" : "a wave or a magnetic current"));
  }
}

// The SI field that a unit current adds in one step in vacuum. H counts as η₀H.
double step_gain(const Model& model, Component component) {
  return model.excitation.signal().peak * model.time_step.seconds /
         (field_of(component) == kElectric ? kVacuumPermittivity : 1 / kLightSpeed);
}

double field_unit_of(const Model& model) {
  double strongest = model.lumped.typical_field;
  const auto add = [&](Component component, double current) {
    strongest = std::max(strongest, std::abs(current) * step_gain(model, component));
  };
  for (const Current& current : model.sources.currents) add(current.component, current.amplitude);
  for (const DenseCurrent& current : model.sources.dense) {
    const auto [least, most] = std::ranges::minmax(current.weights);
    add(current.component, std::max(-least, most));
  }
  return strongest > 0 ? std::exp2(std::ilogb(strongest)) : 1;
}

}  // namespace

Model::Model(Scene source, const ModelOptions& options)
    : scene(stepped_scene(std::move(source))),
      field_sets(options.field_sets),
      resolved(scene.spec()),
      circuits(resolve_circuits(resolved, warnings)),
      material_fits(resolve_materials(resolved, fit_bands_of(resolved), warnings)),
      band(band_of(spec())),
      geometry(make_aimed_geometry(resolved, band, fitted_band(spec()))),
      time_step(choose_time_step(spec(), geometry, warnings)) {
  if (options.check_grid) options.check_grid(grid());
  for (int a = 0; a < 3; ++a) {
    face_index[a] = {geometry.least_index_on(a, 0), geometry.least_index_on(a, 1)};
  }
  check_resolution(*this);
  check_designs(spec(), geometry);
  check_visibility(geometry, spec().units, warnings);
  check_structure_symmetry(spec(), geometry, warnings);
  if (options.gradients) check_differentiable(*this);
  if (has_bloch_phase(grid())) field_sets = 2;
  modes = place_modes(spec(), grid());
  solve_modes(modes, *this, options.most_mode_cells, warnings);
  sources = compile_sources(spec(), geometry, modes, band, time_step.seconds, warnings);
  fold_sources(grid(), band.middle(), sources);
  if (!is_driven()) warnings.emplace_back("sources: there are none, so the fields stay zero");

  add_excitation(*this);
  excitation.extend(steps_to_reach(end_of_drive(circuits), time_step.seconds));

  stop = make_stop_rule(spec(), geometry, excitation, time_step.seconds, warnings);
  lumped = compile_lumped(*this);
  const Index every = default_frame_spacing(band, stop, time_step.seconds);
  monitors = compile_monitors(*this, every);
  frames = compile_frames(spec(), grid(), every, options.frames, monitors);
  sampling = make_sampling(spec(), excitation, stop, time_step.seconds, !monitors.bands.empty());
  field_unit = field_unit_of(*this);
  add_cautions(*this);
  warn_of_late_growth(*this);
  if (options.gradients) adjoint = compile_adjoint(*this);
}

double Model::unit_of(Field field) const {
  return field == kElectric ? field_unit : field_unit / kVacuumImpedance;
}

double Model::drive_of(Component component, double current) const {
  return -current * step_gain(*this, component) / field_unit;
}

std::complex<double> Model::wave_of(const std::array<double, 2>& waves) const {
  return {waves[0], field_sets == 2 ? -waves[1] : 0};
}

double Model::signal_value(int signal, const Moment& moment) const {
  if (signal == unit_signal()) return 1;
  if (signal > unit_signal()) {
    return moment.adjoint != nullptr ? moment.adjoint->signal(signal - unit_signal() - 1, moment)
                                     : 0;
  }
  if (moment.adjoint != nullptr || !sources.acts(signal, moment.turn)) return 0;
  return signals.value(signal, moment.set, moment.step, moment.waves) / excitation.signal().peak;
}

bool Model::is_driven() const {
  return !sources.paths.empty() || std::ranges::any_of(spec().circuits, &CircuitSpec::sources);
}

double Model::energy_unit() const {
  double unit = kVacuumPermittivity * field_unit * field_unit / 2;
  for (const Axis& axis : grid()) unit *= axis.smallest_cell() * (axis.mirror() ? 2 : 1);
  return unit;
}

}  // namespace yeescope
