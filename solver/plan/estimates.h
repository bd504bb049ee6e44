#pragma once

#include "plan/plan_data.h"

namespace yeescope {

/// Fills in the configuration's coupled groups, traffic, memory and disk space, and from its
/// `step_time` the expected time.
void add_estimates(PlanData& plan);

}  // namespace yeescope
