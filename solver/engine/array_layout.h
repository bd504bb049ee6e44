#pragma once

#include <vector>

#include "plan/plan_data.h"
#include "yeescope/result.h"

namespace yeescope {

/// The array of a monitor after so many steps. It has no datasets if the monitor makes no array.
ArrayInfo describe_array(const PlanData& plan, const CompiledMonitor& monitor, Index steps);
ArrayInfo describe_last_step(const PlanData& plan);

/// The places of a component's distinct values on the whole grid.
Coordinates yee_lattice(const Grid& grid, Component component);

}  // namespace yeescope
