#pragma once

#include <omp.h>

#include <algorithm>
#include <array>
#include <future>
#include <vector>

#include "analysis/mode_table.h"
#include "model/guided/placed_modes.h"

namespace yeescope {

/// The four patches of a mode plane, at one frequency.
using PlanePatches = std::array<ComplexVector, 4>;

/// Calls `work(frequency, patches)` for each frequency's index, on many threads. Only this one
/// gathers, since ranks do so together, and it gathers the next group meanwhile.
template <class Work>
void for_each_frequency(const MonitorSpectra& spectra, const PlacedModes& placed,
                        const Work& work) {
  const auto count = std::ssize(spectra.frequencies());
  const Index most = std::clamp<Index>((1 << 19) / placed.plane.cell_count(), 1, count);
  const int threads = omp_get_max_threads();
  const auto work_through = [&](Index first, const std::vector<PlanePatches>& group) {
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (Index n = 0; n < std::ssize(group); ++n) work(first + n, group[n]);
  };
  std::future<void> working;
  for (Index first = 0; first < count; first += most) {
    std::vector<PlanePatches> group(std::min(most, count - first));
    for (Index n = 0; n < std::ssize(group); ++n) {
      for (std::size_t p = 0; p < group[n].size(); ++p) group[n][p] = spectra.patch(p, first + n);
    }
    if (working.valid()) working.get();
    working = std::async(std::launch::async, work_through, first, std::move(group));
  }
  if (working.valid()) working.get();
}

}  // namespace yeescope
