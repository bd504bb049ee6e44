#include "model/guided/mode_monitor.h"

#include "scene/constants.h"

namespace yeescope {
namespace {

int point_of(const CrossSection& section, const SectionEdge& edge) {
  return edge.place[0] * (edge.along == 0 ? section.node_count(1) : section.cells[1]) +
         edge.place[1];
}

double magnetic_factor(const PlacedModes& placed, const SectionEdge& edge) {
  return placed.plane.sign(edge.along) * kVacuumImpedance;
}

// For amplitudes a and b on the line, and p = exp(iβd) over the half cell d to the plane of H:
//   E holds a + b of the mode's e, and H holds a p − b / p of its h.
std::array<Complex, 2> both_ways(const PlacedModes& placed, const ModeWave& wave, Complex in_e,
                                 Complex in_h) {
  const Complex p = wave.advance.over(wave.half_cell);
  const Complex to_plane = wave.advance.over(placed.plane.offset);
  return {(in_e / p + in_h) / (p + 1.0 / p) * to_plane,
          (in_e * p - in_h) / (p + 1.0 / p) / to_plane};
}

}  // namespace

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
    const auto value = [&](Field field) {
      return edge.root_area * patches[2 * edge.along + field][point_of(section, edge)];
    };
    fields[kElectric].push_back(value(kElectric));
    fields[kMagnetic].push_back(magnetic_factor(placed, edge) * value(kMagnetic));
  }
  return fields;
}

std::array<Complex, 2> mode_amplitudes(const PlacedModes& placed, const ModeWave& wave,
                                       const std::array<ComplexVector, 2>& fields,
                                       Complex rim_term) {
  const CrossSection& section = placed.guide->section;
  return both_ways(
      placed, wave,
      (pairing(section, wave.h, fields[kElectric]) + rim_term) / pairing(section, wave.h, wave.e),
      pairing(section, wave.e, fields[kMagnetic]) / pairing(section, wave.e, wave.h));
}

Complex add_mode_weights(const PlacedModes& placed, const ModeWave& wave,
                         const std::array<Complex, 2>& factors,
                         std::array<ComplexVector, 4>& weights) {
  const CrossSection& section = placed.guide->section;
  const auto factor_of = [&](Complex in_e, Complex in_h) {
    const auto [along, against] = both_ways(placed, wave, in_e, in_h);
    return factors[0] * along + factors[1] * against;
  };
  const Complex of_e = factor_of(1, 0) / pairing(section, wave.h, wave.e);
  const Complex of_h = factor_of(0, 1) / pairing(section, wave.e, wave.h);
  const auto paired = [&](Complex x) { return section.has_bloch_phase() ? std::conj(x) : x; };
  for (std::size_t n = 0; n < section.edges.size(); ++n) {
    const SectionEdge& edge = section.edges[n];
    const int point = point_of(section, edge);
    weights[2 * edge.along + kElectric][point] += edge.root_area * of_e * paired(wave.h[n]);
    weights[2 * edge.along + kMagnetic][point] +=
        edge.root_area * magnetic_factor(placed, edge) * of_h * paired(wave.e[n]);
  }
  return of_e;
}

}  // namespace yeescope
