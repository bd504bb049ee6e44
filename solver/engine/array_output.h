#pragma once

#include <filesystem>

#include "analysis/recorder.h"
#include "engine/ensemble.h"
#include "results/manifest.h"

namespace yeescope {

/// Adds the run's arrays to `manifest`, and has each shard of this rank write its part to its file.
void write_arrays(const std::filesystem::path& folder, const PlanData& plan,
                  const Ensemble& ensemble, const Recorder& recorder, std::span<const Index> steps,
                  Manifest& manifest);

}  // namespace yeescope
