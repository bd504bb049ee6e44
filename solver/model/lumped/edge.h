#pragma once

#include "mesh/grid.h"

namespace yeescope {

/// It runs from the node of its index to the next along its axis.
struct Edge {
  YeeIndex index{};
  int axis = 0;

  auto operator<=>(const Edge&) const = default;
};

struct EdgeWeight {
  Edge edge{};
  double weight = 0;
};

}  // namespace yeescope
