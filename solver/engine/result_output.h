#pragma once

#include <filesystem>

#include "engine/ensemble.h"
#include "engine/run_state.h"

namespace yeescope {

/// Writes a finished run into `folder`. Each rank writes its own shards, and rank 0 the rest.
void write_result(const std::filesystem::path& folder, const Plan& plan, const Ensemble& ensemble,
                  const RunState& state, Summary summary);

}  // namespace yeescope
