#include "model/media_rules.h"

#include <fmt/format.h>

#include "mesh/blender.h"
#include "mesh/tensors.h"
#include "model/coupled_media.h"
#include "model/modulation.h"
#include "scene/constants.h"
#include "scene/dispersion.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Im χ has the sign of  a₀ b₁ − a₁ b₀ + a₁ b₂ ω².
bool passive_alone(const Pole& pole) {
  const auto [a, b] = rational_of(pole);
  return a[0] >= 0 && a[1] >= 0 && a[0] * b[1] >= a[1] * b[0];
}

// The poles of a fit may be passive only together. Gain can hide only near one of them, so the
// search spreads out from each by factors of its own width.
std::optional<double> frequency_of_gain(const std::vector<Pole>& poles) {
  if (std::ranges::all_of(poles, passive_alone)) return std::nullopt;
  for (const Pole& pole : poles) {
    const auto [a, b] = rational_of(pole);
    const double centre = b[2] > 0 ? std::sqrt(b[0]) / (2 * kPi) : 0;
    const double width = (b[2] > 0 ? b[1] : 1 / b[1]) / (2 * kPi);
    if (width == 0 && !passive_alone(pole)) return centre;
    for (int n = -400; n <= 400 && width > 0; ++n) {
      const double frequency = centre + 1e-3 * width * std::sinh(n / 20.0);
      const std::complex<double> chi = susceptibility(poles, frequency);
      if (frequency > 0 && chi.imag() < -1e-7 * (1 + std::abs(chi))) return frequency;
    }
  }
  return std::nullopt;
}

// On a lattice over each body, since evaluating every cell is the meshing's work.
void check_pattern(const SceneSpec& scene, const Geometry& geometry, int substance) {
  constexpr int kPoints = 9;
  const ModulationPattern pattern(scene, geometry.substances()[substance]);
  const Bounds domain = domain_of(geometry.grid());
  const auto check = [&](const Bounds& box, const auto& holds) {
    for (int n = 0; n < kPoints * kPoints * kPoints; ++n) {
      const std::array steps{n / (kPoints * kPoints), n / kPoints % kPoints, n % kPoints};
      Vec3 point;
      for (int a = 0; a < 3; ++a) {
        const double low = std::max(box[a].low, domain[a].low);
        point[a] =
            std::lerp(low, std::min(box[a].high, domain[a].high), (steps[a] + 0.5) / kPoints);
      }
      if (holds(point)) pattern.check(point);
    }
  };
  if (geometry.everything().base == substance) check(domain, [](const Vec3&) { return true; });
  for (const Body& body : geometry.bodies()) {
    if (body.substance != substance) continue;
    check(body.shape->bounds(), [&](const Vec3& point) { return body.shape->contains(point); });
  }
}

// Each term of the tensors must give a component the parity that the plane gives it.
void check_mirror(const Material& material, const Axis& axis, int normal, const std::string& path) {
  const auto parity = [&](int a) {
    return axis.parity(a == normal ? Stagger::cell : Stagger::node);
  };
  const auto refuse = [&](const char* key) {
    throw InputError(
        path + key,
        fmt::format("is not symmetric about the plane of symmetry along {}", kAxisNames[normal]));
  };
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    if (permittivity_tensor(material)[a][b] != 0 && parity(a) != parity(b)) {
      refuse(".permittivity_off_diagonal");
    }
    for (int n = 0; material.chi2 && n < 6; ++n) {
      const int product = n < 3 ? 1 : parity((n + 1) % 3) * parity((n + 2) % 3);
      if ((*material.chi2)[a][n] != 0 && product != parity(a)) refuse(".chi2");
    }
  }
}

void check_substance(const SceneSpec& scene, const Geometry& geometry, int number) {
  const Substance& substance = geometry.substances()[number];
  const Material& material = substance.material;
  const std::string path = member_path("materials", substance.name);
  for (const Field field : {kElectric, kMagnetic}) {
    if (const auto frequency = frequency_of_gain(poles_of(substance, field))) {
      throw InputError(path + (field == kElectric ? ".poles" : ".magnetic_poles"),
                       fmt::format("together they give gain at {}, and the fields would grow",
                                   show(scene.units, Quantity::frequency, *frequency)));
    }
  }
  const auto [least, greatest] = principal_range(material);
  if (has_off_diagonal(material) && least <= 1e-9 * greatest) {
    throw InputError(path + ".permittivity_off_diagonal",
                     fmt::format("the tensor must be positive definite, but has a principal value "
                                 "of {:.3g}",
                                 least));
  }
  if (least_permittivity(material) <= 0) {
    throw InputError(path + ".modulation.amplitude",
                     fmt::format("must be less than the permittivity, {:.6g}", least));
  }
  if (material.modulation) check_pattern(scene, geometry, number);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = geometry.grid()[a];
    if (axis.mirror()) check_mirror(material, axis, a, path);
    if (is_nonlinear(material) && axis.bloch_phase() != 0) {
      throw InputError(path,
                       "a nonlinear material cannot have Bloch boundaries, whose fields are "
                       "complex; use a periodic cell of whole wavelengths");
    }
  }
}

}  // namespace

void check_media(const SceneSpec& scene, const Geometry& geometry,
                 std::vector<std::string>& warnings) {
  const auto& substances = geometry.substances();
  for (int n = 0; n < std::ssize(substances); ++n) check_substance(scene, geometry, n);
  if (const std::size_t tones = modulation_tones(geometry).size(); tones > kMaxTones) {
    throw InputError("materials", fmt::format("they are modulated at {} different frequencies, and "
                                              "the limit is {}",
                                              tones, kMaxTones));
  }
  for (const Substance& substance : substances) {
    if (geometry.averaging() != Averaging::tensor || substance.material.poles.empty()) continue;
    warnings.push_back(fmt::format(
        R"(grid.averaging: the surfaces of "{}" keep the diagonal average, since it has poles)",
        substance.name));
  }
}

bool mixes_frequencies(const SceneSpec& scene) {
  if (std::ranges::any_of(scene.circuits, &CircuitSpec::sources)) return true;
  const auto mixes = [](const auto& named) {
    return named.second.modulation || is_nonlinear(named.second);
  };
  if (std::ranges::none_of(scene.materials, mixes)) return false;
  const auto names_one = [&](const std::string& name) {
    const auto found = scene.materials.find(name);
    return found != scene.materials.end() && mixes(*found);
  };
  return names_one(scene.background) ||
         std::ranges::any_of(scene.objects, [&](const Object& object) {
           return std::ranges::any_of(materials_of(object), names_one);
         });
}

bool has_damped_poles(const Material& material) {
  const auto damped = [](const Pole& pole) { return rational_of(pole).b[1] > 0; };
  return std::ranges::any_of(material.poles, damped) ||
         std::ranges::any_of(material.magnetic_poles, damped);
}

// D does not jump when ε changes, so the energy D²/2ε changes no faster than ε does.
double greatest_gain(const Geometry& geometry) {
  double rate = 0;
  for (const Substance& substance : geometry.substances()) {
    const Modulation modulation = substance.material.modulation.value_or(Modulation{});
    rate = std::max(rate, kPi * modulation.frequency * modulation.amplitude /
                              least_permittivity(substance.material));
  }
  return rate;
}

}  // namespace yeescope
