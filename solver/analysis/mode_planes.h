#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "analysis/mode_table.h"
#include "model/guided/placed_modes.h"

namespace yeescope {

/// The four patches of a mode plane, at one frequency.
using PlanePatches = std::array<ComplexVector, 4>;

/// Calls `work(frequency, patches)` for each frequency's index, on many threads. Only this one
/// gathers, since ranks do so together.
template <class Work>
void for_each_frequency(const MonitorSpectra& spectra, const PlacedModes& placed,
                        const Work& work) {
  const auto count = std::ssize(spectra.frequencies());
  std::vector<PlanePatches> group(
      std::clamp<Index>((1 << 20) / placed.plane.cell_count(), 1, count));
  for (Index first = 0; first < count; first += std::ssize(group)) {
    const Index size = std::min(std::ssize(group), count - first);
    for (Index n = 0; n < size; ++n) {
      for (std::size_t p = 0; p < group[n].size(); ++p) group[n][p] = spectra.patch(p, first + n);
    }
#pragma omp parallel for schedule(dynamic)
    for (Index n = 0; n < size; ++n) work(first + n, group[n]);
  }
}

}  // namespace yeescope
