#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "yeescope/plan.h"

namespace yeescope {

struct ScheduleChoice {
  Schedule schedule = Schedule::split;
  int steps_per_sweep = 1;
  std::string reason;
};

/// The schedules that a run may use, fastest first. `widths` are the slabs' physical cells.
std::vector<ScheduleChoice> schedule_choices(const Model& model, const PlanOptions& options,
                                             const DeviceInfo& device,
                                             const std::vector<int>& widths);

}  // namespace yeescope
