#pragma once

#include "scene/json_text.h"
#include "yeescope/plan.h"

namespace yeescope {

/// What `check --json` and `summary.json` both say of a plan.
Json plan_json(const Plan& plan);

}  // namespace yeescope
