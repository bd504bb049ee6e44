#pragma once

#include "kernels/tiling.h"
#include "yeescope/machine.h"

namespace yeescope {

/// The tiles with which a GPU of so many multiprocessors sweeps `planes` planes soonest.
Tiling choose_tiling(const Layout& layout, int planes, int steps, int value_bytes,
                     const DeviceInfo& device);

/// What one tile may take of a GPU's shared memory.
Index shared_bytes_of(const DeviceInfo& device);

/// How many places of a tile lie in an axis's layers. A place holds `width` cells.
int places_in_layers(const TileAxis& axis, int tile, const Layers& layers, int width);

}  // namespace yeescope
