// A file dialog picks files, not folders, so a result has one small file to be opened by. It holds
// what only a viewer needs.
#pragma once

#include "mesh/axis.h"
#include "results/manifest.h"

namespace yeescope {

inline constexpr const char* kMarkerFile = "result.yeescope";

void write_marker(const std::filesystem::path& folder, const Manifest& manifest, const Axis& x);
std::vector<double> read_cuts(const std::filesystem::path& folder);

}  // namespace yeescope
