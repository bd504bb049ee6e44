#pragma once

#include <complex>
#include <vector>

#include "model/monitors.h"

namespace yeescope {

/// Calls `visit(the point of E, the point of H, ΔA)` over one plane of each of a term's two
/// patches, in the order of the global indices.
template <class Visit>
void for_each_product(const CompiledMonitor& monitor, const FluxTable& surface,
                      const FluxTerm& term, const Visit& visit) {
  const auto& widths = surface.widths[term.electric / 2];
  const int u = term.normal == 0 ? 1 : 0;
  const int v = term.normal == 2 ? 1 : 2;
  std::array<std::size_t, 3> at{};
  const auto point = [&](Field field) {
    const auto& points = monitor.patches[term.electric + field].points;
    at[term.normal] = term.planes[field];
    return (at[0] * points[1].size() + at[1]) * points[2].size() + at[2];
  };
  for (at[u] = 0; at[u] < widths[u].size(); ++at[u]) {
    for (at[v] = 0; at[v] < widths[v].size(); ++at[v]) {
      visit(point(kElectric), point(kMagnetic), widths[u][at[u]] * widths[v][at[v]]);
    }
  }
}

/// Σ E H* ΔA over those.
template <class Value>
Value sum_over_plane(const CompiledMonitor& monitor, const FluxTable& surface, const FluxTerm& term,
                     const std::array<std::vector<Value>, 2>& values) {
  Value total{};
  for_each_product(monitor, surface, term, [&](std::size_t e, std::size_t h, double area) {
    Value magnetic = values[kMagnetic][h];
    if constexpr (!std::is_floating_point_v<Value>) magnetic = std::conj(magnetic);
    total += area * values[kElectric][e] * magnetic;
  });
  return total;
}

}  // namespace yeescope
