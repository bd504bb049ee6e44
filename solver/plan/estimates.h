#pragma once

#include "plan/plan_data.h"

namespace yeescope {

/// Fills in the configuration's halo traffic, host memory, disk space and expected time.
void add_estimates(PlanData& plan);

}  // namespace yeescope
