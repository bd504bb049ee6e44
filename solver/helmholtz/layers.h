#pragma once

#include <memory>

#include "backend/memory_gauge.h"
#include "helmholtz/gmres.h"
#include "helmholtz/summing_shard.h"
#include "transport/job.h"
#include "yeescope/run.h"

namespace yeescope::helmholtz {

using WallDensity = std::vector<Density<double>>;

/// The layer operators of a wall, on all of a plan's devices. Every rank makes the same calls, and
/// gets whole vectors with the same bits as one shard would give.
class Layers {
 public:
  Layers(const PlanData& plan, Job& job, const std::vector<DeviceResources>& resources);

  /// Readies the next two for a wavenumber. Either potential undoes that.
  void prepare(double wavenumber);
  /// σ, with its μ and ν. The next product overwrites them.
  const WallDensity& smoothed(const Values& sigma);
  /// ∂v/∂n − ikβv, just inside the wall.
  Values apply(const Values& sigma);

  /// v, for each density: just inside the wall's nodes, or at points within it.
  std::vector<Values> potential_on_wall(std::span<const WallDensity> densities);
  std::vector<Values> potential_at(std::span<const Target> points,
                                   std::span<const WallDensity> densities);

  [[nodiscard]] Group& carrier() const { return *carrier_; }
  [[nodiscard]] std::vector<MemoryUse> memory_in_use() const;

 private:
  void open_shards(const std::vector<DeviceResources>& resources);
  void aim_at_wall(Sum sum);
  std::span<const Sums<double>> sum_on_wall(Sum sum, const WallDensity& density);

  const PlanData& plan_;
  const Enclosure& room_;
  Group& group_;
  Group* carrier_;  // of the vectors: NCCL, if that is the transport
  double wavenumber_ = 0;
  // Kept between products, since a GPU would wait while fresh memory is paged in.
  WallDensity density_;
  std::vector<Sums<double>> sums_;
  std::vector<MemoryGauge> gauges_;
  std::vector<std::unique_ptr<Device>> devices_;
  std::vector<Allocation> workspaces_;
  std::vector<std::unique_ptr<SummingShard>> shards_;
};

}  // namespace yeescope::helmholtz
