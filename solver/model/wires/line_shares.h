// How a current along a path, and a charge at a point, are shared among the edges and nodes round
// them. Points here are in indices: (2.5, 0, 0) lies midway between the nodes 2 and 3 along x.
#pragma once

#include <vector>

#include "model/lumped/edge_grid.h"

namespace yeescope {

/// One step of diffusion spreads a wire's current to this much on each neighbouring edge.
inline constexpr double kWireSpread = 0.125;

Vec3 in_indices(const Grid& grid, const Vec3& point);
Vec3 from_indices(const Grid& grid, const Vec3& place);

/// Trilinear. It leaves out the nodes that have no share.
std::vector<std::pair<YeeIndex, double>> node_shares(const Vec3& point);

/// Adds a unit current on a straight line. It takes from the nodes of one end exactly what it gives
/// to those of the other, and leaves no charge on the way.
void add_line(const Vec3& from, const Vec3& to, EdgeShares& shares);

/// Spreads a current, so that its own field is that of a wire over half a cell in radius. Charge is
/// still conserved, and nothing passes through metal.
EdgeShares spread(const EdgeShares& shares, EdgeGrid& edges);

}  // namespace yeescope
