// The gaps of lumped ports and loads, on the grid.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "mesh/wire_paths.h"
#include "model/lumped/branches.h"

namespace yeescope {

struct PlacedGap {
  std::string path;
  std::string name;
  Gap gap;
  int port = -1;  ///< Its place among the scene's ports, or else it is a load.
  bool on_wire = false;
  int branch = -1;  ///< Whose current flows from its negative end to its positive.
};

/// Those of the ports that have one, and then those of the loads.
std::vector<PlacedGap> place_gaps(const SceneSpec& scene, const Geometry& geometry);

/// Finds gaps by their regions.
BoxTree tree_of(std::span<const PlacedGap> gaps);

/// Gives a branch to each gap that is not on a wire. Its current is spread evenly across its width.
void lay_gaps(std::span<PlacedGap> gaps, const Units& units, EdgeGrid& edges, Branches& branches,
              std::vector<std::string>& warnings);

std::string loose_end_warning(const PlacedGap& placed, const Units& units, int end);
[[noreturn]] void refuse_shorted(const PlacedGap& placed);

}  // namespace yeescope
