#include "model/lattice.h"

namespace yeescope {

Coordinates lattice_in(const Grid& grid, const Bounds& region, Index stride) {
  Coordinates lattice;
  for (int a = 0; a < 3; ++a) {
    const IndexRange lines = grid[a].lines_in(region[a]);
    for (int n = lines.begin; n < lines.end; ++n) {
      if ((n - lines.begin) % stride == 0 || n + 1 == lines.end) {
        lattice[a].push_back(grid[a].position(Stagger::node, n));
      }
    }
    if (lines.empty()) lattice[a].push_back(region[a].middle());
  }
  return lattice;
}

std::vector<Patch> collocated_patches(const Grid& grid, const Coordinates& lattice,
                                      const std::vector<Component>& components) {
  std::vector<Patch> patches;
  for (const Component component : components) {
    Patch& patch = patches.emplace_back(Patch{component});
    for (int a = 0; a < 3; ++a) {
      for (const double x : lattice[a]) {
        patch.add_point(a, grid[a], x, grid[a].blend(stagger_of(component, a), x));
      }
    }
  }
  return patches;
}

}  // namespace yeescope
