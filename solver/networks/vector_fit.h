#pragma once

#include "networks/rational_model.h"

namespace yeescope::networks {

/// Stable poles for some samples, by relaxed vector fitting (Gustavsen, 2006).
Poles find_poles(const Samples& samples, int order);

}  // namespace yeescope::networks
