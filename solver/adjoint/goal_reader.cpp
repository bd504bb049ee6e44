#include "adjoint/goal_reader.h"

#include "adjoint/gather.h"
#include "analysis/flux_sum.h"
#include "analysis/incident.h"
#include "formats/scattering.h"
#include "model/guided/mode_monitor.h"
#include "modes/vectors.h"
#include "scene/port_roles.h"
#include "scene/present.h"

namespace yeescope {
namespace {

// `seed` is given the c with which the quantity changes by Re (c δz).
template <class Seed>
GoalReading part_of(Complex z, GoalPart part, const Seed& seed) {
  const std::array values{std::norm(z), z.real(), z.imag()};
  const std::array slopes{2.0 * std::conj(z), Complex(1), Complex(0, -1)};
  const auto which = static_cast<std::size_t>(part);
  return {values[which], [seed, slope = slopes[which]](double factor, std::vector<Seeds>& seeds) {
            seed(factor * slope, seeds);
          }};
}

// `slopes` has those of all the monitor's patches.
GoalReading with_slopes(double value, const PlacedGoal& placed, std::size_t frame,
                        std::vector<ComplexVector> slopes) {
  return {value,
          [&placed, frame, slopes = std::move(slopes)](double factor, std::vector<Seeds>& seeds) {
            for (const MonitorPart& part : placed.parts) {
              ComplexVector weights = slopes[part.part];
              scale(weights, factor);
              seeds[placed.turn].add(part, frame, weights);
            }
          }};
}

void add_plane(std::size_t monitor, std::size_t frame, const PlanePatches& weights, Seeds& seeds) {
  for (std::size_t p = 0; p < weights.size(); ++p) seeds.add({monitor, p}, frame, weights[p]);
}

// The trapezoidal rule, for a mean.
std::vector<double> mean_weights(const std::vector<double>& line) {
  if (line.size() == 1) return {1};
  std::vector<double> weights(line.size());
  for (std::size_t n = 1; n < line.size(); ++n) {
    const double half = (line[n] - line[n - 1]) / (line.back() - line.front()) / 2;
    weights[n - 1] += half;
    weights[n] += half;
  }
  return weights;
}

}  // namespace

GoalReading GoalReader::read(const Goal& goal, const PlacedGoal& placed, std::size_t frame) {
  return std::visit([&](const auto& type) { return this->read(type, placed, frame); }, goal.type);
}

GoalReader::Phasors GoalReader::phasors(std::size_t monitor, std::size_t frame) const {
  const CompiledMonitor& compiled = model_.monitors.list[monitor];
  const auto width = [&](std::size_t patch) {
    const auto& points = compiled.patches[patch].points;
    return std::ssize(points[1]) * std::ssize(points[2]);
  };
  const auto fill = [&](std::size_t shard, const ShardPatch& part, std::span<Complex> values) {
    ensemble_.shards[shard]->read_sums(part, frame, 0, values);
    const Complex factor = recorder_.normalisation(compiled.band, frame, part.view.field);
    for (Complex& value : values) value *= factor;
  };
  return gather_along_x<Complex>(ensemble_, monitor, width, fill);
}

PlanePatches GoalReader::mode_patches(std::size_t monitor, std::size_t frame) const {
  PlanePatches patches;
  std::ranges::move(phasors(monitor, frame), patches.begin());
  return patches;
}

PlanePatches GoalReader::no_weights(std::size_t monitor) const {
  PlanePatches weights;
  for (std::size_t p = 0; p < weights.size(); ++p) {
    const auto& [x, y, z] = model_.monitors.list[monitor].patches[p].points;
    weights[p].resize(x.size() * y.size() * z.size());
  }
  return weights;
}

double GoalReader::launched(std::size_t monitor, std::size_t frame) const {
  return incident_power(model_, recorder_, model_.monitors.list[monitor], frame).value_or(1);
}

GoalReading GoalReader::read(const ProbeGoal& goal, const PlacedGoal& placed,
                             std::size_t frame) const {
  const MonitorPart channel = placed.parts[0];
  return part_of(recorder_.phasor(channel.monitor, channel.part, frame), goal.part,
                 [&placed, channel, frame](Complex slope, std::vector<Seeds>& seeds) {
                   seeds[placed.turn].add(channel, frame, {&slope, 1});
                 });
}

GoalReading GoalReader::read(const FieldsGoal& /*goal*/, const PlacedGoal& placed,
                             std::size_t frame) const {
  const std::size_t monitor = placed.parts[0].monitor;
  const Coordinates& lattice = model_.monitors.list[monitor].patches[0].coordinates;
  const std::array weights{mean_weights(lattice[0]), mean_weights(lattice[1]),
                           mean_weights(lattice[2])};
  Phasors values = phasors(monitor, frame);
  double mean = 0;
  for (const MonitorPart& part : placed.parts) {
    auto value = values[part.part].begin();
    for (const double x : weights[0]) {
      for (const double y : weights[1]) {
        for (const double z : weights[2]) {
          mean += x * y * z * std::norm(*value);
          *value = 2 * x * y * z * std::conj(*value);
          ++value;
        }
      }
    }
  }
  return with_slopes(mean, placed, frame, std::move(values));
}

// P = ½ Re Σ E H* ΔA
GoalReading GoalReader::read(const FluxGoal& /*goal*/, const PlacedGoal& placed,
                             std::size_t frame) const {
  const std::size_t monitor = placed.parts[0].monitor;
  const CompiledMonitor& compiled = model_.monitors.list[monitor];
  const auto& surface = std::get<FluxTable>(compiled.output);
  const Phasors values = phasors(monitor, frame);
  Phasors slopes(values.size());
  for (std::size_t p = 0; p < values.size(); ++p) slopes[p].resize(values[p].size());
  double power = 0;
  for (const FluxTerm& term : surface.terms) {
    const double weight = term.weight / 2 / launched(monitor, frame);
    const int e = term.electric;
    for_each_product(compiled, surface, term, [&](std::size_t m, std::size_t n, double area) {
      power += weight * area * (values[e][m] * std::conj(values[e + 1][n])).real();
      slopes[e][m] += weight * area * std::conj(values[e + 1][n]);
      slopes[e + 1][n] += weight * area * std::conj(values[e][m]);
    });
  }
  return with_slopes(power, placed, frame, std::move(slopes));
}

GoalReading GoalReader::read(const ModeGoal& goal, const PlacedGoal& placed,
                             std::size_t frame) const {
  const std::size_t monitor = placed.parts[0].monitor;
  const PlacedModes& modes = modes_at(model_.modes, model_.monitors.list[monitor].path);
  const ModeWave wave = modes.wave(model_.grid(), static_cast<int>(goal.mode),
                                   model_.monitors.bands[placed.band][frame]);
  const auto way = static_cast<std::size_t>(goal.direction);
  // A mode below its cut-off carries no power.
  const double per_launched = wave.cut_off ? 0 : 1 / std::sqrt(launched(monitor, frame));
  const auto amplitudes =
      mode_amplitudes(modes, wave, on_edges(modes, mode_patches(monitor, frame)));
  return part_of(per_launched * amplitudes[way], goal.part,
                 [=, this, &placed, &modes](Complex slope, std::vector<Seeds>& seeds) {
                   std::array<Complex, 2> factors{};
                   factors[way] = per_launched * slope;
                   PlanePatches weights = no_weights(monitor);
                   add_mode_weights(modes, wave, factors, weights);
                   add_plane(monitor, frame, weights, seeds[placed.turn]);
                 });
}

std::size_t GoalReader::monitor_of(int turn, int port) const {
  return port_monitor(model_.monitors, turn, port, present(model_.monitors.port_band));
}

const GuidedPort& GoalReader::guided(int port) {
  return guided_.try_emplace(port, model_, port).first->second;
}

PortWaves GoalReader::waves(int turn, int port, std::size_t frame) {
  const GatherPatch no_patches;
  const MonitorSpectra spectra{model_, recorder_, no_patches, monitor_of(turn, port)};
  if (spectra.monitor().patches.empty()) return lumped_waves(spectra, frame);
  return guided(port).waves(spectra.frequencies()[frame], mode_patches(spectra.index, frame));
}

// A lumped port's source fixes the wave into it, and then the wave out changes by −√(R / 2) δI.
void GoalReader::seed_waves(int turn, int port, std::size_t frame, Complex of_in, Complex of_out,
                            Seeds& seeds) {
  const std::size_t monitor = monitor_of(turn, port);
  const CompiledMonitor& compiled = model_.monitors.list[monitor];
  if (compiled.patches.empty()) {
    const double resistance = impedance_of(model_.spec().ports[port]).value_or(kUsualImpedance);
    seeds.add_current(monitor, frame, -std::sqrt(resistance / 2) * std::conj(of_out));
    return;
  }
  PlanePatches weights = no_weights(monitor);
  guided(port).add_weights(model_.monitors.bands[compiled.band][frame], of_in, of_out, weights);
  add_plane(monitor, frame, weights, seeds);
}

// With a column for each turn in the waves A into the excited ports, and in those B out of one:
//   S = B A⁻¹,   δS = (δB − S δA) A⁻¹
GoalReading GoalReader::read(const ScatteringGoal& goal, const PlacedGoal& placed,
                             std::size_t frame) {
  const int turns = model_.turns();
  const int out = static_cast<int>(goal.out) - 1;
  const auto excited = [this](int turn) { return model_.sources.turns[turn].port; };
  SMatrix into;
  SMatrix identity;
  SMatrix leaving(turns);
  for (int k = 0; k < turns; ++k) {
    leaving[k] = waves(k, out, frame).out;
    for (int turn = 0; turn < turns; ++turn) {
      into.push_back(waves(turn, excited(k), frame).in);
      identity.emplace_back(turn == k ? 1 : 0);
    }
  }
  const SMatrix row = out_over_in(leaving, into, turns);
  const SMatrix inverse = out_over_in(identity, into, turns);
  return part_of(row[placed.turn], goal.part,
                 [=, this, &placed](Complex slope, std::vector<Seeds>& seeds) {
                   for (int turn = 0; turn < turns; ++turn) {
                     const Complex factor = slope * inverse[turn * turns + placed.turn];
                     seed_waves(turn, out, frame, 0, factor, seeds[turn]);
                     for (int k = 0; k < turns; ++k) {
                       seed_waves(turn, excited(k), frame, -factor * row[k], 0, seeds[turn]);
                     }
                   }
                 });
}

}  // namespace yeescope
