#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "yeescope/plan.h"

namespace yeescope {

struct ScheduleChoice {
  Schedule schedule = Schedule::split;
  int steps_per_sweep = 1;
  bool ring = false;
  bool last_resort = false;    ///< Whether it is only for when an earlier one does not fit.
  const char* hold = nullptr;  ///< Why its sweeps take one step, where more were open.
};

/// The schedules that the options leave open and the scene can take. `widths` are the slabs'
/// physical cells.
std::vector<ScheduleChoice> schedule_choices(const Model& model, const PlanOptions& options,
                                             const std::vector<int>& widths);

/// `split`, `fused x1`, `fused x2 in a ring`.
std::string schedule_name(const PlanConfig& config);

}  // namespace yeescope
