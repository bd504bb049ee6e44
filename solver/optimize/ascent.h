#pragma once

#include <functional>
#include <span>
#include <vector>

#include "yeescope/design.h"

namespace yeescope {

using Evaluate = std::function<Evaluation(std::span<const double> density)>;

/// Raises the objective by NLopt, over densities from 0 to 1, and leaves the best that it has seen.
/// The same evaluations lead it the same way. It stops at one that is not finished, and gives
/// whether none was so.
bool ascend(std::vector<double>& density, std::int64_t evaluations, const Evaluate& evaluate);

}  // namespace yeescope
