#include "mesh/blender.h"

#include <span>

#include "mesh/lossy_metal.h"
#include "scene/dispersion.h"

namespace yeescope {
namespace {

// By a central difference. Its error of about 1e-9 is the same in like cells, and its rounding,
// which is not, is a thousand times less. A slope within that error is none: shares take the square
// root, which would turn rounding into a coupling of 1e-6.
template <class Function>
double slope_at(double x, const Function& function) {
  const double step = 0x1p-14 * x;
  const double slope = (function(x + step) - function(x - step)) / (2 * step);
  return slope > 1e-9 ? slope : 0;
}

}  // namespace

const std::vector<Pole>& poles_of(const Substance& substance, Field field) {
  return field == kElectric ? substance.material.poles : substance.material.magnetic_poles;
}

std::vector<int> substances_in(const Stack& stack) {
  std::vector<int> found{stack.base};
  for (const Body* body : stack.bodies) found.push_back(body->substance);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<int> dispersive_in(const Geometry& geometry, const Stack& stack, Field field) {
  const auto& substances = geometry.substances();
  const auto plain = [&](int substance) { return poles_of(substances[substance], field).empty(); };
  if (plain(stack.base) && std::ranges::all_of(stack.bodies, plain, &Body::substance)) return {};
  if (stack.bodies.empty() && substances[stack.base].pec) return {};
  std::vector<int> found = substances_in(stack);
  std::erase_if(found, plain);
  return found;
}

std::complex<double> added_by_poles(const Geometry& geometry, Field field, const Response& response,
                                    double frequency) {
  if (response.shares.empty()) return 0;
  std::complex<double> parallel;
  std::complex<double> cross;
  std::complex<double> self = 1;
  for (const PoleShare& share : response.shares) {
    const auto chi =
        susceptibility(poles_of(geometry.substances()[share.substance], field), frequency);
    parallel += share.weight * chi;
    cross += std::sqrt(share.weight) * share.screening * chi;
    self += share.screening * share.screening * chi;
  }
  return parallel - cross * cross / self;
}

Response in_band(const Geometry& geometry, Field field, const Response& response) {
  const auto added = added_by_poles(geometry, field, response, geometry.frequency());
  return {response.constant + added.real(),
          response.conductivity + added.imag() * geometry.turnover(), response.metal};
}

Response Blender::at(const Stack& stack, Component component, const YeeIndex& index) {
  Response response = blend(stack, component, index);
  if (!has_lossy_metal(*geometry_, stack)) return response;
  if (field_of(component) == kMagnetic) {
    add_surface_impedance(*geometry_, stack, axis_of(component), index, response);
  } else if (response.metal) {
    if (const auto film = film_at(*geometry_, stack, axis_of(component), index)) {
      response = blend(film->beneath, component, index);
      response.constant += film->constant;
      response.conductivity += film->conductivity;
      response.film = true;
    }
  }
  return response;
}

Response Blender::blend(const Stack& stack, Component component, const YeeIndex& index) {
  Response response = averager_.at(stack, component, index);
  component_ = component;
  constant_ = response.constant - averager_.designed();
  if (response.metal) return response;
  std::vector<int> dispersive = dispersive_in(*geometry_, seen(), field_of(component));
  std::erase_if(dispersive, [&](int substance) { return geometry_->substances()[substance].pec; });
  if (!dispersive.empty()) add_shares(dispersive, response);
  return response;
}

double Blender::own_constant(int substance) const {
  return response_of(geometry_->substances()[substance], component_).constant;
}

double Blender::weight_of(int substance) {
  return slope_at(own_constant(substance),
                  [&](double own) { return constant_if({{substance, own}}); });
}

// Among equal constants the field is even, so the weight is then the part that is filled.
double Blender::field_in(int substance) {
  if (seen().bodies.empty()) return 1;
  std::vector<Supposed> even;
  for (const int other : substances_in(seen())) even.push_back({other, 1});
  const double filled = slope_at(1, [&](double own) {
    std::ranges::find(even, substance, &Supposed::substance)->constant = own;
    return constant_if(even);
  });
  return filled > 1e-6 ? std::sqrt(weight_of(substance) / filled) : 1;
}

// With couplings g = √weight and screenings v, the cell's constant is
//   ε(ω) = ε∞ + Σ g² χ − (Σ g v χ)² / (1 + Σ v² χ)
// That is passive for any g and v, and is exact for two materials in parallel or in series. The
// strongest material's v makes it meet the averaging at the size of its χ in mid-band, and each
// other v gives the field that the averaging then finds in its own material.
void Blender::add_shares(const std::vector<int>& substances, Response& response) {
  const std::size_t first = response.shares.size();
  for (const int substance : substances) {
    response.shares.push_back({substance, weight_of(substance)});
  }
  if (seen().bodies.empty()) return;

  const std::span shares = std::span(response.shares).subspan(first);
  const auto contrast = [&](const PoleShare& share) {
    const auto& poles = poles_of(geometry_->substances()[share.substance], field_of(component_));
    const double size = std::abs(susceptibility(poles, geometry_->frequency()));
    return std::fmax(0.1, std::fmin(size / own_constant(share.substance), 100.0));
  };
  const PoleShare main = std::ranges::max(
      shares, {}, [&](const PoleShare& share) { return share.weight * contrast(share); });
  const double own = own_constant(main.substance);
  const double added = own * contrast(main);
  const double rise = constant_if({{main.substance, own + added}}) - constant_;
  const double shortfall = main.weight * added - rise;
  if (rise <= 0 || shortfall < 1e-4 * rise) return;
  // No interface screens more than the material's own flat face would.
  const double screening = std::sqrt(std::min(1 / own, shortfall / (rise * added)));
  const double charge =
      std::sqrt(main.weight) * screening * added / (1 + screening * screening * added);
  for (PoleShare& share : shares) {
    share.screening = screening;
    if (share.substance == main.substance) continue;
    const double weight = slope_at(own_constant(share.substance), [&](double other) {
      return constant_if({{main.substance, own + added}, {share.substance, other}});
    });
    share.screening = (std::sqrt(share.weight) - std::sqrt(weight)) / charge;
  }
}

}  // namespace yeescope
