#include "model/timing.h"

#include <fmt/format.h>

#include "mesh/tensors.h"
#include "model/media_rules.h"
#include "scene/constants.h"
#include "scene/dispersion.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr double kDefaultDecay = 1e-6;
constexpr double kFloat32Floor = 1e-12;

// How long to wait for a decay when the scene gives no bound of its own.
double patience(const SceneSpec& scene, const Geometry& geometry, const TimeSignal& signal) {
  const double frequency = listed_band(scene).value_or(Interval{}).middle();
  const double period = signal.frequency > 0 ? 1 / std::max(frequency, signal.frequency) : 0;
  return (can_lose_energy(scene, geometry) ? 1000 : 100) *
         std::max(crossing_time(geometry), period);
}

}  // namespace

bool can_lose_energy(const SceneSpec& scene, const Geometry& geometry) {
  const auto resists = [](const auto& part) { return part.resistance.value_or(0) > 0; };
  const auto is_lossy = [](const Wire& wire) { return wire.conductivity.has_value(); };
  if (!scene.ports.empty() || std::ranges::any_of(scene.loads, resists) ||
      std::ranges::any_of(scene.wires, is_lossy)) {
    return true;
  }
  const auto absorbs = [](const Axis& axis) { return axis.physical_cells().size() < axis.cells(); };
  const auto conducts = [](const Substance& s) {
    return s.material.conductivity != Vec3{} || has_damped_poles(s.material);
  };
  return std::ranges::any_of(geometry.grid(), absorbs) ||
         std::ranges::any_of(geometry.substances(), conducts);
}

double crossing_time(const Geometry& geometry) {
  return norm(size(domain_of(geometry.grid()))) *
         densest_index(geometry.substances(), geometry.frequency()) / kLightSpeed;
}

double densest_index(const std::vector<Substance>& substances, double frequency) {
  // The bound is for a frequency that falls on an undamped pole.
  const auto added = [&](const std::vector<Pole>& poles) {
    return std::fmin(std::fmax(0.0, susceptibility(poles, frequency).real()), 1e6);
  };
  double index = 1;
  for (const Substance& substance : substances) {
    const Material& material = substance.material;
    index = std::max(index, std::sqrt((principal_range(material).high + added(material.poles)) *
                                      (std::ranges::max(material.permeability) +
                                       added(material.magnetic_poles))));
  }
  return index;
}

// Δt = courant √(ε μ) / (c √Σ 1/Δ²), with the least ε, μ and Δ anywhere, and vacuum among them.
// Poles count only by the constants at infinite frequency (see model/pole_filters.h).
TimeStep choose_time_step(const SceneSpec& scene, const Geometry& geometry,
                          std::vector<std::string>& warnings) {
  check_media(scene, geometry, warnings);
  const Vec3& cell = geometry.smallest_cells();
  std::string cause = "the smallest cell sides, " + show(scene.units, cell, 3);
  double permittivity = 1;
  double permeability = 1;
  for (const Substance& substance : geometry.substances()) {
    permittivity = std::min(permittivity, least_permittivity(substance.material));
    permeability = std::min(permeability, std::ranges::min(substance.material.permeability));
  }
  const double index = std::sqrt(permittivity * permeability);
  for (int a = 0; a < 3; ++a) {
    if (cell[a] > std::ranges::min(cell) || geometry.cause_of_cells(a).empty()) continue;
    cause +=
        fmt::format(", which along {} come from {}", kAxisNames[a], geometry.cause_of_cells(a));
    break;
  }
  if (const auto curved = std::ranges::find_if(geometry.bodies(), &Body::conformal);
      curved != geometry.bodies().end()) {
    cause += fmt::format(", times {:g} for the conformal metal at {}", geometry.step_factor(),
                         geometry.structure().parts[curved->part].label);
  }
  if (index < 1) cause += fmt::format(", and a refractive index of {:.3g}", index);
  if (scene.run.courant > 1) {
    warnings.emplace_back("run.courant: above 1, the fields may grow without bound");
  }
  return {scene.run.courant * geometry.step_factor() * index /
              (kLightSpeed * norm({1 / cell[0], 1 / cell[1], 1 / cell[2]})),
          cause};
}

StopRule make_stop_rule(const SceneSpec& scene, const Geometry& geometry,
                        const Excitation& excitation, double time_step,
                        std::vector<std::string>& warnings) {
  const RunSpec& run = scene.run;
  // Looks at the energy must be close enough together to see its peak.
  StopRule stop{.last_step = kNever,
                .decay = run.decay,
                .batch = 2 * static_cast<int>(std::clamp<Index>(excitation.end() / 16, 4, 50))};
  if (run.time) {
    stop.last_step = std::max<Index>(1, steps_to_reach(*run.time, time_step));
    stop.ending = Ending::time;
  }
  if (run.steps && *run.steps <= stop.last_step) {
    stop.last_step = *run.steps;
    stop.ending = Ending::steps;
  }
  if (stop.ending == Ending::limit) {
    if (excitation.signal().continuous) {
      throw InputError("run", R"(a continuous waveform needs "time" or "steps")");
    }
    if (excitation.end() >= kNever) {
      throw InputError("run", R"(a circuit whose sources never end needs "time" or "steps")");
    }
    stop.decay = run.decay.value_or(kDefaultDecay);
    stop.last_step = excitation.end() +
                     steps_to_reach(patience(scene, geometry, excitation.signal()), time_step);
  }
  if (constexpr double kMostSteps = 1e12; static_cast<double>(stop.last_step) > kMostSteps) {
    throw InputError(run.time ? "run.time" : "run",
                     fmt::format("this is over {:g} steps of {:.3g} s; check the scene's units",
                                 kMostSteps, time_step));
  }
  // The pulse, and then two crossings of the domain. A resonant structure takes longer.
  const Index quiet = excitation.end() + steps_to_reach(2 * crossing_time(geometry), time_step);
  stop.expected_steps = stop.decay && can_lose_energy(scene, geometry)
                            ? std::min(stop.last_step, quiet)
                            : stop.last_step;
  if (stop.decay && !scene.sources.empty() && !can_lose_energy(scene, geometry)) {
    warnings.push_back(fmt::format(
        "run: nothing absorbs, so the energy cannot decay and the run will take {} steps",
        stop.last_step));
  }
  if (run.precision == Precision::float32 && stop.decay.value_or(1) < kFloat32Floor) {
    warnings.emplace_back(
        "run.decay: float32 rounding may leave more energy than this; use float64");
  }
  if (stop.decay && excitation.signal().leaves_charge) {
    warnings.emplace_back(
        "waveform: its mean is not zero, so static charge may keep the energy from decaying");
  }
  return stop;
}

Index default_frame_spacing(Interval band, const StopRule& stop, double time_step) {
  const Index period = band.high > 0 ? steps_to_reach(1 / band.middle(), time_step) : 0;
  const Index spacing =
      std::min(std::max(period / 6, stop.expected_steps / 200), stop.expected_steps / 10);
  return std::max<Index>(1, spacing / 2 * 2);
}

double Sampling::weight(Index steps) const {
  if (window == 0) return 1;
  return 1 - std::cos(2 * kPi * static_cast<double>(last - steps) / window);
}

Index sample_spacing(const SceneSpec& scene, const Excitation& excitation, double time_step,
                     double per_period) {
  const double top =
      std::max(excitation.signal().top, listed_band(scene).value_or(Interval{}).high);
  // Harmonics and sidebands have no top, and would fold back into the band.
  const double longest = mixes_frequencies(scene) ? 1 : 1e9;
  const auto stride =
      static_cast<Index>(std::clamp(1 / (per_period * top * time_step), 1.0, longest));
  // An even stride lets a sweep of two steps run whole.
  return std::max<Index>(1, stride / 2 * 2);
}

Sampling make_sampling(const SceneSpec& scene, const Excitation& excitation, const StopRule& stop,
                       double time_step, bool has_spectra) {
  if (!has_spectra) return {.first = kNever};
  const TimeSignal& signal = excitation.signal();
  Sampling sampling{.stride = sample_spacing(scene, excitation, time_step, 2),
                    .last = stop.last_step};
  if (!signal.continuous) return sampling;

  const double period = 1 / (signal.frequency * time_step);
  const double steady = static_cast<double>(stop.last_step) / period - signal.continuous->ramp;
  // A longer window parts lines that are closer together.
  const Index most = mixes_frequencies(scene) ? kNever : 10;
  const auto periods = signal.continuous->periods.value_or(std::clamp(Index(steady / 2), 1L, most));
  if (static_cast<double>(periods) > steady) {
    throw InputError(
        "run", fmt::format("it lasts {:.3g} periods, but the ramp takes {:g} and the "
                           "phasors {} more",
                           steady + signal.continuous->ramp, signal.continuous->ramp, periods));
  }
  sampling.window = static_cast<double>(periods) * period;
  sampling.first = stop.last_step - static_cast<Index>(sampling.window) - 1;
  return sampling;
}

}  // namespace yeescope
