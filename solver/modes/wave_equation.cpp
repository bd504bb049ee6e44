#include "modes/wave_equation.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "mesh/blender.h"
#include "modes/vectors.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

SectionConstants constants_of(const Geometry& geometry, const CrossSection& section,
                              Stepping stepping, double frequency) {
  const SteppedMedia media(geometry, stepping, frequency);
  const double k = stepping.wavenumber(frequency);
  SectionConstants constants;
  constants.wavenumber = k;
  for (const SectionEdge& edge : section.edges) {
    constants.permittivity.push_back(media.constant(kElectric, edge.electric));
    constants.permeability.push_back(media.constant(kMagnetic, edge.magnetic));
  }
  for (const SectionSite& face : section.faces) {
    constants.at_faces.push_back(1.0 / (k * k * media.constant(kMagnetic, face.response)));
  }
  for (const SectionSite& node : section.nodes) {
    constants.at_nodes.push_back(k * k * media.constant(kElectric, node.response));
  }
  // The H across a stub follows from the normal E alone, on which it acts as an inductance.
  for (const SectionStub& stub : section.stubs) {
    constants.at_nodes[stub.node] -= stub.gradient / media.constant(kMagnetic, stub.magnetic);
  }
  for (Complex& value : constants.at_nodes) value = 1.0 / value;
  return constants;
}

// No mode is slower than the densest medium, but for a plasmon, which may be far slower. Conformal
// metal scales the constants of edges and faces, and so those of nodes are taken where it can be.
// A foil's capacitance stands for its skin effect, and the waves that it would guide are not real.
double ceiling_of(const CrossSection& section, const SectionConstants& constants) {
  constexpr double kPlasmonRoom = 30;
  const double k2 = constants.wavenumber * constants.wavenumber;
  double permittivity = 1;
  double permeability = 1;
  for (std::size_t n = 0; n < section.nodes.size(); ++n) {
    if (section.nodes[n].response.film) continue;
    permittivity = std::max(permittivity, (1.0 / (k2 * constants.at_nodes[n])).real());
  }
  for (const Complex value : constants.at_faces) {
    permeability = std::max(permeability, (1.0 / (k2 * value)).real());
  }
  double densest = permittivity * permeability;
  bool plasmonic = false;
  for (std::size_t n = 0; n < section.edges.size(); ++n) {
    if (section.edges[n].electric.film) continue;
    const Complex product = constants.permittivity[n] * constants.permeability[n];
    plasmonic |= constants.permittivity[n].real() < 0 || constants.permeability[n].real() < 0;
    densest = std::max(densest, product.real());
  }
  return densest * (plasmonic ? kPlasmonRoom : 1.05);
}

ComplexVector weighted(ComplexVector values, const ComplexVector& weights, Complex factor = 1) {
  for (std::size_t n = 0; n < values.size(); ++n) values[n] *= factor * weights[n];
  return values;
}

}  // namespace

Complex pairing(const CrossSection& section, const ComplexVector& a, const ComplexVector& b) {
  if (section.has_bloch_phase()) return inner(a, b);
  return std::inner_product(a.begin(), a.end(), b.begin(), Complex());
}

WaveEquation::WaveEquation(const Geometry& geometry, const CrossSection& section, Stepping stepping,
                           double frequency)
    : section_(&section),
      constants_{constants_of(geometry, section, stepping, frequency * (1 - 1e-5)),
                 constants_of(geometry, section, stepping, frequency),
                 constants_of(geometry, section, stepping, frequency * (1 + 1e-5))},
      ceiling_(ceiling_of(section, constants_[1])) {}

bool WaveEquation::is_real() const {
  const auto real = [](const ComplexVector& values) {
    return std::ranges::all_of(values, [](Complex value) { return value.imag() == 0; });
  };
  const SectionConstants& own = constants_[1];
  return !section_->has_bloch_phase() && real(own.permittivity) && real(own.permeability) &&
         real(own.at_nodes) && real(own.at_faces);
}

std::optional<std::vector<Eigenpair>> WaveEquation::solve(int count) const {
  return highest_modes(section_->gradient, section_->curl, constants_[1], count, ceiling_);
}

ComplexVector WaveEquation::normal_e(const ComplexVector& h) const {
  return weighted(adjoint_times(section_->gradient, h, section_->nodes.size()),
                  constants_[1].at_nodes, {0, -wavenumber()});
}

ComplexVector WaveEquation::normal_h(const ComplexVector& e) const {
  return weighted(times(section_->curl, e, section_->faces.size()), constants_[1].at_faces,
                  {0, -wavenumber()});
}

// 2 n κ ⟨e, nh⟩ = k (⟨nh, P nh⟩ + n² ⟨e, Q e⟩), and errors in the mode alter that only in second
// order. So its slope with the mode held fixed gives dκ/dk, from one solve.
Complex WaveEquation::stationary_form(const SectionConstants& constants,
                                      const ModeSolution& mode) const {
  const auto square = [&](const ComplexVector& values, const ComplexVector& weights) {
    return pairing(*section_, values, weighted(values, weights));
  };
  const ComplexVector divergence =
      adjoint_times(section_->gradient, mode.nh, section_->nodes.size());
  const ComplexVector curl = times(section_->curl, mode.e, section_->faces.size());
  return constants.wavenumber *
         (square(mode.nh, constants.permeability) - square(divergence, constants.at_nodes) +
          mode.index_squared *
              (square(mode.e, constants.permittivity) - square(curl, constants.at_faces)));
}

ModeSolution WaveEquation::complete(Eigenpair pair) const {
  ModeSolution mode{pair.value, 0, std::move(pair.vector), {}};
  mode.nh = weighted(mode.e, constants_[1].permittivity);
  add_scaled(mode.nh, Complex(0, -1 / wavenumber()),
             adjoint_times(section_->curl, normal_h(mode.e), mode.e.size()));
  const auto& [below, own, above] = constants_;
  mode.index_product =
      (stationary_form(above, mode) - stationary_form(below, mode)) /
      (2 * (above.wavenumber - below.wavenumber) * pairing(*section_, mode.e, mode.nh));
  return mode;
}

}  // namespace yeescope
