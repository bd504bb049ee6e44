#include "model/coefficients.h"

#include "model/layers.h"
#include "scene/constants.h"

namespace yeescope {

AxisCoefficients axis_coefficients(const Model& model, Field field, int axis, int index) {
  const Axis& along = model.grid()[axis];
  const Stagger stagger = field == kElectric ? Stagger::node : Stagger::cell;
  const double share = along.share(stagger, index);
  if (share == 0) return {};
  if (along.periodic()) index = along.wrap(index);
  const double width = share * along.extent(stagger, index).size();
  const double courant = kLightSpeed * model.time_step.seconds / width;
  AxisCoefficients result{.scale = field == kElectric ? courant : -courant,
                          .width = width / along.smallest_cell()};

  const auto [sigma, alpha, loss, sheet] = layer_rates(model, axis, stagger, index);
  if (sigma == 0) return result;
  result.memory_keep = std::exp(-(sigma + alpha));
  result.memory_gain = sigma / (sigma + alpha) * (result.memory_keep - 1);
  return result;
}

double width_of(const Model& model, Component component, int axis, int index) {
  const Field field = stagger_of(component, axis) == Stagger::cell ? kMagnetic : kElectric;
  return axis_coefficients(model, field, axis, index).width;
}

double volume_of(const Model& model, Component component, const YeeIndex& index) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) volume *= width_of(model, component, a, index[a]);
  return volume;
}

MediumCoefficients medium_coefficients(const Response& response, double time_step) {
  if (response.metal) return {.gain = 0};
  const double s =
      response.conductivity * time_step / (2 * kVacuumPermittivity * response.constant);
  return {.gain = 1 / (response.constant * (1 + s)), .keep = (1 - s) / (1 + s)};
}

}  // namespace yeescope
