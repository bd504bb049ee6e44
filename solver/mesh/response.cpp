#include "mesh/response.h"

#include <utility>

namespace yeescope {

Response response_of(const Substance& substance, Component component) {
  const int axis = axis_of(component);
  if (field_of(component) == kMagnetic) {
    return {.constant = substance.material.permeability[axis], .metal = substance.pec};
  }
  return {substance.material.permittivity[axis], substance.material.conductivity[axis],
          substance.pec};
}

Response as_stored(Response response) {
  const double gain = std::exchange(response.conformal_gain, 1);
  response.constant /= gain;
  response.conductivity /= gain;
  for (PoleShare& share : response.shares) share.weight /= gain;
  return response;
}

}  // namespace yeescope
