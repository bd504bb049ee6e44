#include "model/guided/mode_monitor.h"

#include "scene/constants.h"

namespace yeescope {

void add_mode_patches(const Grid& grid, const ModePlane& plane, CompiledMonitor& monitor) {
  for (int along = 0; along < 2; ++along) {
    for (const Field field : {kElectric, kMagnetic}) {
      Patch& patch = monitor.patches.emplace_back(Patch{plane.transverse(field, along)});
      for (int a = 0; a < 3; ++a) {
        const IndexRange range = plane.indices(grid, patch.component, a);
        for (int index = range.begin; index < range.end; ++index) {
          patch.add_value(a, grid[a], index);
        }
      }
    }
  }
}

std::array<ComplexVector, 2> on_edges(const PlacedModes& placed,
                                      const std::array<ComplexVector, 4>& patches) {
  const CrossSection& section = placed.guide->section;
  std::array<ComplexVector, 2> fields;
  for (ComplexVector& field : fields) field.reserve(section.edges.size());
  for (const SectionEdge& edge : section.edges) {
    const int row = edge.along == 0 ? section.node_count(1) : section.cells[1];
    const auto value = [&](Field field) {
      return edge.root_area * patches[2 * edge.along + field][edge.place[0] * row + edge.place[1]];
    };
    fields[kElectric].push_back(value(kElectric));
    fields[kMagnetic].push_back(placed.plane.sign(edge.along) * kVacuumImpedance *
                                value(kMagnetic));
  }
  return fields;
}

// For amplitudes a and b on the line, and p = exp(iβd) over the half cell d to the plane of H:
//   E holds a + b of the mode's e, and H holds a p − b / p of its h.
std::array<Complex, 2> mode_amplitudes(const PlacedModes& placed, const ModeWave& wave,
                                       const std::array<ComplexVector, 2>& fields,
                                       Complex rim_term) {
  const CrossSection& section = placed.guide->section;
  const Complex in_e =
      (pairing(section, wave.h, fields[kElectric]) + rim_term) / pairing(section, wave.h, wave.e);
  const Complex in_h =
      pairing(section, wave.e, fields[kMagnetic]) / pairing(section, wave.e, wave.h);
  const Complex p = wave.advance.over(wave.half_cell);
  const Complex to_plane = wave.advance.over(placed.plane.offset);
  return {(in_e / p + in_h) / (p + 1.0 / p) * to_plane,
          (in_e * p - in_h) / (p + 1.0 / p) / to_plane};
}

}  // namespace yeescope
