#pragma once

#include <vector>

#include "engine/ensemble.h"
#include "kernels/correlate.h"

namespace yeescope {

/// Takes the shards' correlations, on Yee values, to slopes on pixels.
class Sensitivity {
 public:
  explicit Sensitivity(const Ensemble& ensemble);

  void clear();
  /// Adds the shards' correlations times a factor, and returns those to zero.
  void collect(double factor);
  /// With respect to the meshed densities. All ranks call it together, and get the same.
  [[nodiscard]] Densities slopes() const;

 private:
  /// For each point of one shard's patches of the designs' view.
  struct ShardValues {
    std::vector<Correlation> contrasts;  ///< What its two sums are multiplied by.
    std::vector<double> slopes;          ///< With respect to the mean density of its cell.
    Allocation staging;                  ///< For the correlations.
  };

  void add_contrasts(const ShardPatch& part, std::vector<Correlation>& contrasts) const;
  [[nodiscard]] const DesignRegion& region_of(std::size_t patch) const;
  [[nodiscard]] std::array<Interval, 2> pieces_of(std::size_t patch, int axis, int point) const;
  void add_plane(std::size_t patch, std::span<const double> values, std::span<double> pixels) const;

  const Ensemble& ensemble_;
  const Model& model_;
  std::size_t monitor_;
  const CompiledMonitor& view_;
  std::vector<ShardValues> shards_;
};

}  // namespace yeescope
