#include "adjoint/seeds.h"

#include "model/adjoint/transposed.h"
#include "model/coefficients.h"
#include "scene/constants.h"
#include "scene/present.h"

namespace yeescope {
namespace {

void add_weight(std::span<double> weights, std::size_t place, Complex weight) {
  weights[2 * place] += weight.real();
  weights[2 * place + 1] += weight.imag();
}

double largest_of(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

}  // namespace

// H, and a lumped current, are sampled half a step before E.
Seeds::Spectral Seeds::spectral(std::size_t monitor, std::size_t frame, Field field) const {
  const int band = model_->monitors.list[monitor].band;
  const double frequency = model_->monitors.bands[band][frame];
  const double lag = field == kElectric ? 0 : kPi * frequency * model_->time_step.seconds;
  return {present(model_->adjoint).place_of(frequency),
          recorder_->normalisation(band, frame, field) * std::polar(1.0, -lag)};
}

// A step is symmetric once each value's equation is multiplied by its volume.
void Seeds::add(const MonitorPart& part, std::size_t frame, std::span<const Complex> weights) {
  const std::array by_field{spectral(part.monitor, frame, kElectric),
                            spectral(part.monitor, frame, kMagnetic)};
  for_each_read(*model_, part, [&](Index point, const YeeValue& value) {
    const auto component = static_cast<std::size_t>(value.component);
    const DenseCurrent& seed =
        model_->sources.dense[present(model_->adjoint).first_seed + component];
    const auto found = std::ranges::lower_bound(seed.points, value.index, {}, &DensePoint::index);
    const auto [place, factor] = by_field[field_of(value.component)];
    weights_[component].resize(seed.weights.size());
    add_weight(
        std::span(weights_[component]).subspan(found->weights), place,
        weights[point] * value.weight * factor / volume_of(*model_, value.component, value.index));
  });
}

// By reciprocity, a port's current is read as its own source is driven. For a weight γ on it:
//   u = −γ · 2 (the joules of a stored 1) / Δt
void Seeds::add_current(std::size_t monitor, std::size_t frame, Complex weight) {
  const auto [place, factor] = spectral(monitor, frame, kMagnetic);
  std::vector<double>& volts =
      volts_[std::get<PortTable>(model_->monitors.list[monitor].output).port];
  volts.resize(present(model_->adjoint).signals_per_field());
  add_weight(volts, place,
             -2 * model_->energy_unit() / model_->time_step.seconds * weight * factor /
                 model_->unit_of(kMagnetic));
}

double Seeds::strength() const {
  double strength = 0;
  for (const std::vector<double>& weights : weights_) {
    strength = std::max(strength, largest_of(weights));
  }
  const double volts_in_a_cell = model_->field_unit * model_->grid()[0].smallest_cell();
  for (const auto& [port, volts] : volts_) {
    strength = std::max(strength, largest_of(volts) / volts_in_a_cell);
  }
  return strength;
}

std::vector<DenseCurrent> Seeds::currents(double factor) const {
  std::vector<DenseCurrent> currents = model_->sources.dense;
  for (std::size_t c = 0; c < weights_.size(); ++c) {
    DenseCurrent& seed = currents[present(model_->adjoint).first_seed + c];
    const double to_si = factor / model_->drive_of(seed.component, 1);
    std::ranges::transform(weights_[c], seed.weights.begin(),
                           [&](double weight) { return to_si * weight; });
  }
  return currents;
}

// In the transpose, H changes its sign and comes a step later.
double SeedDrive::signal(int number, const Moment& moment) const {
  return number < per_field_ ? base(number, moment.set, moment.step)
                             : -base(number - per_field_, moment.set, moment.step - 1);
}

// A gap's current follows the mean of E before and after its step.
double SeedDrive::volts(int port, const Moment& moment) const {
  const auto found = seeds_.volts().find(port);
  if (found == seeds_.volts().end()) return 0;
  double sum = 0;
  for (int n = 0; n < per_field_; ++n) {
    sum += found->second[n] *
           (base(n, moment.set, moment.step) + base(n, moment.set, moment.step - 1));
  }
  return factor_ * sum / 2;
}

}  // namespace yeescope
