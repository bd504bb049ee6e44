#include "quantities.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "timeline.h"

namespace yeescope::reader {
namespace {

using Inputs = std::span<const double>;
using Values = std::span<double>;
using Complex = std::complex<double>;
using Names = std::vector<std::string>;

void as_stored(Inputs in, Complex /*turn*/, Values out) { std::ranges::copy(in, out.begin()); }

// Re(F exp(−i phase)), from all the real parts and then all the imaginary ones.
void at_phase(Inputs in, Complex turn, Values out) {
  for (std::size_t n = 0; n < out.size(); ++n) {
    out[n] = in[n] * turn.real() - in[out.size() + n] * turn.imag();
  }
}

void magnitude(Inputs in, Complex /*turn*/, Values out) {
  out[0] = std::sqrt(std::inner_product(in.begin(), in.end(), in.begin(), 0.0));
}

void angle(Inputs in, Complex /*turn*/, Values out) {
  // Adding zero turns −0 into +0, or a field of zero could have a phase of ±180°.
  out[0] = std::atan2(in[1] + 0.0, in[0] + 0.0) * 180 / std::numbers::pi;
}

void mean(Inputs in, Complex /*turn*/, Values out) {
  out[0] = std::accumulate(in.begin(), in.end(), 0.0) / static_cast<double>(in.size());
}

double cross(Inputs e_and_h, int axis) {
  const int next = (axis + 1) % 3;
  const int last = (axis + 2) % 3;
  return e_and_h[next] * e_and_h[3 + last] - e_and_h[last] * e_and_h[3 + next];
}

void poynting(Inputs in, Complex /*turn*/, Values out) {
  for (int a = 0; a < 3; ++a) out[a] = cross(in, a);
}

// ½ Re(E × H*) = ½ (Re E × Re H + Im E × Im H)
void mean_poynting(Inputs in, Complex /*turn*/, Values out) {
  for (int a = 0; a < 3; ++a) out[a] = 0.5 * (cross(in, a) + cross(in.subspan(6), a));
}

/// Every stem with the first ending, then every stem with the second, and so on.
Names with_endings(const Names& stems, const Names& endings) {
  Names names;
  for (const std::string& ending : endings) {
    for (const std::string& stem : stems) names.push_back(stem + ending);
  }
  return names;
}

/// Every quantity that there is, for phasors or for real values.
std::vector<Quantity> catalogue(bool phasors) {
  const Names axes{"x", "y", "z"};
  const Names parts = phasors ? Names{"_re", "_im"} : Names{""};
  const Names components(kComponentNames.begin(), kComponentNames.end());
  std::vector<Quantity> all;
  for (const std::string field : {"E", "H"}) {
    const Names stems = with_endings({field}, axes);
    const Names inputs = with_endings(stems, parts);
    all.push_back({field, inputs, 3, phasors ? at_phase : as_stored, true});
    all.push_back({field + "_magnitude", inputs, 1, magnitude, field == "E"});
    if (!phasors) continue;
    for (const std::string& part : parts) {
      all.push_back({field + part, with_endings(stems, {part}), 3, as_stored});
    }
  }
  all.push_back(
      {"Poynting", with_endings(components, parts), 3, phasors ? mean_poynting : poynting});
  for (const std::string property : {"permittivity", "permeability", "conductivity"}) {
    all.push_back(
        {property, with_endings({property + "_"}, axes), 1, mean, property == "permittivity"});
  }
  if (!phasors) return all;
  Names scalars = components;
  scalars.emplace_back("u");
  for (const std::string& component : scalars) {
    const Names inputs = with_endings({component}, parts);
    all.push_back({component, inputs, 1, at_phase, true});
    all.push_back({component + "_magnitude", inputs, 1, magnitude});
    all.push_back({component + "_phase", inputs, 1, angle});
  }
  return all;
}

std::vector<Quantity> quantities_of(const Names& datasets, bool phasors) {
  std::vector<Quantity> quantities = catalogue(phasors);
  std::erase_if(quantities, [&](const Quantity& quantity) {
    return std::ranges::any_of(quantity.inputs, [&](const std::string& input) {
      return std::ranges::count(datasets, input) == 0;
    });
  });
  for (const std::string& dataset : datasets) {
    quantities.push_back({dataset, {dataset}, 1, as_stored, true});
  }
  // A part is on by default only if no whole, earlier in the list, has it already.
  Names covered;
  for (Quantity& quantity : quantities) {
    if (quantity.components == 1 && quantity.inputs.size() <= 2 &&
        std::ranges::count(covered, quantity.inputs[0]) > 0) {
      quantity.by_default = false;
    }
    covered.insert(covered.end(), quantity.inputs.begin(), quantity.inputs.end());
  }
  return quantities;
}

}  // namespace

std::vector<Lattice> lattices_of(const ArrayInfo& array) {
  std::vector<Lattice> lattices;
  for (const DatasetInfo& first : array.datasets) {
    Names datasets;
    for (const DatasetInfo& dataset : array.datasets) {
      if (dataset.lattice == first.lattice) datasets.push_back(dataset.name);
    }
    if (datasets[0] != first.name) continue;
    const bool is_whole = datasets.size() == array.datasets.size();
    lattices.push_back({is_whole ? array.name : array.name + " " + first.name, first,
                        quantities_of(datasets, has_phasors(array))});
  }
  return lattices;
}

}  // namespace yeescope::reader
