#include "engine/stop_watcher.h"

#include <numeric>

#include "mesh/tensors.h"
#include "model/coefficients.h"
#include "model/media_rules.h"

namespace yeescope {
namespace {

// E and H are half a step apart, so their energy can exceed the conserved one near the stability
// limit. No stable run comes near this factor, and an unstable one soon passes it.
constexpr double kDivergenceMargin = 1e6;
// Modulation soon raises the bound this far, and then only an overflow passes it.
constexpr double kBoundless = 1e140;

// The root of the energy that one step of a current would leave in vacuum.
double push_of(const Model& model, const Current& current) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) {
    const Profile& profile = current.profiles[a];
    double length = 0;
    for (int n = profile.first; n < profile.indices().end; ++n) {
      length += profile.at(n) * profile.at(n) * width_of(model, current.component, a, n);
    }
    volume *= length;
  }
  return std::abs(model.drive_of(current.component, current.amplitude)) * std::sqrt(volume);
}

// At most that, in the largest cells.
double push_of(const Model& model, const DenseCurrent& current) {
  const std::vector<double>& weights = current.weights;
  double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  for (const Axis& axis : model.grid()) squares *= axis.largest_cell() / axis.smallest_cell();
  return std::abs(model.drive_of(current.component, std::sqrt(squares)));
}

// Filtered signals may be strong at any step of the excitation.
double strength_during(const Model& model, const Batch& batch, int step) {
  const auto [wave, shifted] = batch.waves(step);
  const bool filtered =
      !model.sources.filters.empty() && batch.first() + step < model.excitation.end();
  return filtered ? model.excitation.signal().peak : std::hypot(wave, shifted);
}

}  // namespace

StopWatcher::StopWatcher(const Model& model)
    : model_(&model),
      driven_steps_(model.excitation.end()),
      last_step_(model.stop.last_step),
      growth_(std::exp(greatest_gain(model.geometry) * model.time_step.seconds)) {
  double permittivity = 1;
  for (const Substance& substance : model.geometry.substances()) {
    permittivity = std::min(permittivity, least_permittivity(substance.material));
  }
  for (const Current& current : model.sources.currents) push_ += push_of(model, current);
  for (const DenseCurrent& current : model.sources.dense) push_ += push_of(model, current);
  push_ += std::sqrt(model.lumped.most_power * model.time_step.seconds / model.energy_unit());
  if (model.lumped.gives_energy) bound_ = kBoundless;
  push_ /= std::sqrt(permittivity) * model.excitation.signal().peak;
}

StopWatcher::StopWatcher(const Model& model, Index seeded_steps, Index last_step)
    : model_(&model),
      driven_steps_(seeded_steps),
      last_step_(last_step),
      growth_(1),
      bound_(kBoundless) {}

void StopWatcher::look(const Batch& batch, std::span<const double> energies) {
  steps_ = batch.first() + batch.steps();
  energy_ = std::accumulate(energies.begin(), energies.end(), 0.0);
  if (at_regular_look()) peak_ = peak();
  for (int step = 0; step < batch.steps(); ++step) {
    bound_ = std::min(kBoundless, growth_ * bound_ + push_ * strength_during(*model_, batch, step));
  }
}

void StopWatcher::carry(Archive& archive) {
  archive.carry_number("steps", steps_);
  archive.carry_number("energy", energy_);
  archive.carry_number("energy.peak", peak_);
  archive.carry_number("energy.bound", bound_);
}

std::optional<Ending> StopWatcher::ending() const {
  const StopRule& stop = model_->stop;
  if (steps_ == 0 || (!at_regular_look() && steps_ != last_step_)) return std::nullopt;
  // A scene cannot hold more than its sources and its modulation could have given it.
  if (std::isnan(energy_) || energy_ > kDivergenceMargin * bound_ * bound_) {
    return Ending::divergence;
  }
  if (stop.decay && steps_ >= driven_steps_ && energy_ <= *stop.decay * peak()) {
    return Ending::decay;
  }
  return steps_ == last_step_ ? std::optional(stop.ending) : std::nullopt;
}

double StopWatcher::steps_left() const {
  const Index expected_steps = model_->stop.expected_steps;
  const auto most = static_cast<double>(last_step_ - steps_);
  const auto ringing = static_cast<double>(steps_ - driven_steps_);
  if (!model_->stop.decay) return most;
  if (steps_ < expected_steps / 2 || ringing <= 0) {
    return static_cast<double>(expected_steps - steps_);
  }
  if (ratio() >= 1) return most;
  return std::clamp(ringing * (std::log(*model_->stop.decay) / std::log(ratio()) - 1), 0.0, most);
}

}  // namespace yeescope
