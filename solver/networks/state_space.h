#pragma once

#include "circuits/stepped_network.h"
#include "networks/rational_model.h"

namespace yeescope::networks {

/// By the trapezoidal rule. `step` is `seconds` in the model's own unit of time.
SteppedNetwork step_model(const RationalModel& model, const std::vector<double>& reference,
                          double step, double seconds);

}  // namespace yeescope::networks
