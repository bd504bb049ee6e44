// XDMF for a ParaView without the plugin. docs/paraview.md describes the files.
#pragma once

#include "mesh/space.h"
#include "results/manifest.h"

namespace yeescope {

/// Describes the domain's grid lines, and each array in a file of its own, since each has its own
/// time axis. The shards' files must have been written.
void write_xdmf(const std::filesystem::path& folder, const Manifest& manifest,
                const Coordinates& lines);

}  // namespace yeescope
