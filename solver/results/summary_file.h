#pragma once

#include <filesystem>

#include "yeescope/plan.h"
#include "yeescope/summary.h"

namespace yeescope {

void write_summary(const std::filesystem::path& folder, const Plan& plan, const Summary& summary);
/// For a sweep, which has no one plan.
void write_summary(const std::filesystem::path& folder, const Summary& summary);
Summary read_summary(const std::filesystem::path& folder);

}  // namespace yeescope
