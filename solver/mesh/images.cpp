#include "mesh/images.h"

namespace yeescope {

Image Axis::image(Stagger stagger, int index) const {
  if (!live(stagger, index)) return {.sign = 0};
  const int inside = wrap(index);
  if (!storage_.mirror) return {inside, 1, (index - inside) / cells()};
  const int lower = std::min(inside, opposite(stagger, inside));
  if (share(stagger, lower) == 0) return {.sign = 0};
  return {lower, lower == inside ? 1 : parity(stagger)};
}

Image Axis::stored_image(Stagger stagger, int index) const {
  if (wraps() && storage_.has_halos) return {index};
  if (ghosts() > 0) return {(index + stored()) % stored()};
  return {image(stagger, index).index, image(stagger, index).sign};
}

int Axis::parity(Stagger stagger) const {
  return (stagger == Stagger::cell) == (storage_.mirror == MirrorPlane::electric) ? 1 : -1;
}

double Axis::share(Stagger stagger, int index) const {
  if (!live(stagger, index) || (ghosts() > 0 && index >= cells())) return 0;
  if (!storage_.mirror) return 1;
  if (index < 0 || index > opposite(stagger, index)) return 0;
  // A periodic structure with one plane of symmetry has another, on its seam.
  const bool on_seam = periodic() && stagger == Stagger::node && index == 0;
  if (!on_seam && index < opposite(stagger, index)) return 1;
  return parity(stagger) > 0 ? 0.5 : 0;
}

std::complex<double> bloch_factor(const Axis& axis, int periods) {
  return std::polar(1.0, axis.bloch_phase() * periods);
}

YeeImage image_of(const Grid& grid, Component component, const YeeIndex& index) {
  YeeImage found;
  for (int a = 0; a < 3; ++a) {
    const Image along = grid[a].image(stagger_of(component, a), index[a]);
    found.index[a] = along.index;
    found.factor *= static_cast<double>(along.sign) * bloch_factor(grid[a], along.periods);
  }
  return found;
}

bool has_bloch_phase(const Grid& grid) {
  return std::ranges::any_of(grid, [](const Axis& axis) { return axis.bloch_phase() != 0; });
}

}  // namespace yeescope
