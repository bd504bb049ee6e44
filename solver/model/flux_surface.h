#pragma once

#include "model/monitors.h"

namespace yeescope {

/// Gives a monitor the patches and terms for the power through a plane, or out of a box.
///
/// The surface is a step from 1 to 0 in the share of each value's cell that lies behind it. Summing
/// the Yee equations by parts then pairs each E with the H beside it, weighted by the drop in that
/// share. The discrete power is thus conserved exactly, wherever the surface lies between lines.
void add_flux_surface(const Grid& grid, const Bounds& region, CompiledMonitor& monitor);

}  // namespace yeescope
