// The numbers that the kernels multiply by, in full precision.
#pragma once

#include "mesh/averaging.h"
#include "model/model.h"

namespace yeescope {

/// One entry of an `AxisTable`, and the width of that value's cell for the energy.
struct AxisCoefficients {
  double scale = 0;
  double memory_keep = 0;
  double memory_gain = 0;
  double width = 0;  ///< In smallest cells.
};

/// At any index: one beyond a wall gives zeros, and one beyond a periodic face its image.
AxisCoefficients axis_coefficients(const Model& model, Field field, int axis, int index);

/// The width of a value's cell along one axis, as `AxisCoefficients` has it.
double width_of(const Model& model, Component component, int axis, int index);
double volume_of(const Model& model, Component component, const YeeIndex& index);

struct MediumCoefficients {
  double gain = 1;
  double keep = 1;
};

MediumCoefficients medium_coefficients(const Response& response, double time_step);

}  // namespace yeescope
