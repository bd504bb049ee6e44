// XDMF for a ParaView without the plugin. docs/paraview.md describes the files.
#pragma once

#include "results/manifest.h"

namespace yeescope {

/// Describes each array in a file of its own, since each has its own time axis. The shards' files
/// must have been written.
void write_xdmf(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace yeescope
