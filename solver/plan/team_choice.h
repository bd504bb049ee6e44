// Choices between plans, by their predicted time.
#pragma once

#include <string>
#include <vector>

#include "plan/plan_data.h"

namespace yeescope {

/// Of plans that fit on more and more GPUs, the first that is about as fast as any, with the
/// reason. `fewest` is the least number of devices that was tried.
PlanData fewest_fast_gpus(std::vector<PlanData> plans, std::size_t fewest);

/// The fastest of plans that fit and differ in their schedule, with the reason. That tells whether
/// others were `short_of_memory`, and of any `hold` on the steps of a sweep.
PlanData fastest_schedule(std::vector<PlanData> plans, bool short_of_memory, const char* hold);

/// Warns if the fastest of some plans on fewer devices would beat `config`, or on GPUs if it is so
/// close that the automatic choice would have taken it.
void warn_of_slowdown(PlanConfig& config, const std::vector<PlanConfig>& fewer);

/// `12.3 us`, `4.56 ms`.
std::string show_step(double seconds);

}  // namespace yeescope
