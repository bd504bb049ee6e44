#include "model/adjoint/transposed.h"

#include "mesh/images.h"
#include "model/model.h"

namespace yeescope {

void for_each_read(const Model& model, const MonitorPart& part,
                   const std::function<void(Index point, const YeeValue&)>& visit) {
  const CompiledMonitor& monitor = model.monitors.list[part.monitor];
  if (monitor.patches.empty()) {
    const Channel& channel = monitor.channels[part.part];
    for (const auto& [tap, weight] : channel.taps) {
      if (!channel.is_lumped) visit(0, {channel.component, model.monitors.taps[tap].index, weight});
    }
    return;
  }
  const Grid& grid = model.grid();
  const Patch& patch = monitor.patches[part.part];
  Index point = 0;
  const auto visit_corner = [&](YeeIndex stored, double weight) {
    for (int a = 0; a < 3; ++a) {
      if (grid[a].ghosts() > 0 && stored[a] == grid[a].stored() - 1) stored[a] = -1;
    }
    const auto [index, factor] = image_of(grid, patch.component, stored);
    if (factor != 0.0) visit(point, {patch.component, index, weight * factor});
  };
  for (const Blend<double>& x : patch.points[0]) {
    for (const Blend<double>& y : patch.points[1]) {
      for (const Blend<double>& z : patch.points[2]) {
        for_each_corner({x, y, z}, visit_corner);
        ++point;
      }
    }
  }
}

std::vector<int> designed_indices(const Geometry& geometry, int design, Component component,
                                  int axis) {
  const Axis& along = geometry.grid()[axis];
  const Stagger stagger = stagger_of(component, axis);
  const Interval& span = geometry.designs()[design].bounds()[axis];
  std::vector<int> indices;
  for (int index = 0; index < along.count(stagger); ++index) {
    const auto [piece, beyond_seam] = geometry.cell_pieces(axis, stagger, index);
    if (along.share(stagger, index) > 0 && span.overlap(piece) + span.overlap(beyond_seam) > 0) {
      indices.push_back(index);
    }
  }
  return indices;
}

}  // namespace yeescope
