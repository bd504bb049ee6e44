#include "model/patch.h"

namespace yeescope {

void Patch::add_point(int axis, const Axis& along, double coordinate, const Blend<double>& blend) {
  Blend<double>& stored = points[axis].emplace_back();
  for (int side = 0; side < 2; ++side) {
    const Image image = along.stored_image(stagger_of(component, axis), blend.index[side]);
    stored.index[side] = image.index;
    stored.weight[side] = image.sign * blend.weight[side];
  }
  coordinates[axis].push_back(coordinate);
  if (axis == 0) anchors.push_back(along.cell_at(coordinate));
}

void Patch::add_value(int axis, const Axis& along, int index) {
  const Stagger stagger = stagger_of(component, axis);
  // A value that a wall holds at zero may not be stored at all.
  const Blend<double> itself{{index, index}, {along.live(stagger, index) ? 1.0 : 0.0, 0}};
  add_point(axis, along, along.position(stagger, index), itself);
}

}  // namespace yeescope
