#include "analysis/emission.h"

#include <cmath>
#include <variant>

#include "analysis/dipole_power.h"
#include "formats/degrees.h"
#include "scene/constants.h"
#include "scene/dispersion.h"

namespace yeescope {
namespace {

// A Gaussian cloud radiates exp(−k²σ²) of what a point does. An anisotropic medium is taken at its
// mean index.
double cloud_factor(const Material& medium, double width, double frequency) {
  const double index_squared =
      dot(medium.permittivity, {1, 1, 1}) * dot(medium.permeability, {1, 1, 1}) / 9;
  return std::exp(-index_squared * std::pow(2 * kPi * frequency / kLightSpeed * width, 2));
}

}  // namespace

// P = −½ Re(F · p*), for the moment p of the current, and the field F that it drives. By duality a
// magnetic moment radiates as an electric one of p / η₀.
Emission emission_of(const Model& model, const Recorder& recorder, std::size_t monitor) {
  const CompiledMonitor& compiled = model.monitors.list[monitor];
  const auto& [source, medium] = std::get<EmissionTable>(compiled.output);
  const auto& dipole = std::get<DipoleSource>(source.type);
  const auto [re, im] = cos_sin_degrees(source.phase);
  const std::vector<double>& frequencies = model.monitors.bands[compiled.band];
  Emission emission;
  double enhancement = 0;
  for (std::size_t f = 0; f < frequencies.size(); ++f) {
    Complex along;
    for (std::size_t a = 0; a < 3; ++a) {
      along += dipole.polarization[a] * recorder.phasor(monitor, a, f);
    }
    const Complex phasor = recorder.source_phasor(compiled.band, f);
    const double power =
        -0.5 * (along * std::conj(source.amplitude * Complex(re, im) * phasor)).real();
    const Material lossless = lossless_at(medium, frequencies[f]);
    if (f == 0 || is_dispersive(medium)) {
      enhancement = medium_enhancement(lossless, dipole.polarization, dipole.magnetic);
    }
    const double moment =
        source.amplitude * std::abs(phasor) / (dipole.magnetic ? kVacuumImpedance : 1);
    emission.power.push_back(power);
    emission.purcell.push_back(power /
                               (enhancement * cloud_factor(lossless, dipole.width, frequencies[f]) *
                                vacuum_dipole_power(moment, frequencies[f])));
  }
  return emission;
}

}  // namespace yeescope
