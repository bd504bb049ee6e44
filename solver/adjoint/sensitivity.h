#pragma once

#include <vector>

#include "engine/ensemble.h"
#include "kernels/correlate.h"

namespace yeescope {

/// For each of this rank's shards, one for each point of its patches of the designs' view.
using Correlations = std::vector<std::vector<Correlation>>;

/// Takes the products of a run and its adjoint, on Yee values, to slopes on pixels.
class Sensitivity {
 public:
  explicit Sensitivity(const Ensemble& ensemble);

  /// Zeros, in the shape that `slopes` takes.
  [[nodiscard]] Correlations none() const;
  /// With respect to the meshed densities. All ranks call it together, and get the same.
  [[nodiscard]] Densities slopes(const Correlations& products) const;

 private:
  /// What a value's two products are multiplied by, for each 1 of its density.
  using Contrast = Correlation;

  void add_contrasts(const ShardPatch& part, std::vector<Contrast>& contrasts) const;
  [[nodiscard]] const DesignRegion& region_of(std::size_t patch) const;
  [[nodiscard]] std::array<Interval, 2> pieces_of(std::size_t patch, int axis, int point) const;
  void add_across_x(const ShardPatch& part, std::span<const double> values,
                    std::span<double> planes) const;

  const Ensemble& ensemble_;
  const Model& model_;
  std::size_t monitor_;
  const CompiledMonitor& view_;
  std::vector<std::vector<Contrast>> contrasts_;  // in the shape of `Correlations`
};

}  // namespace yeescope
