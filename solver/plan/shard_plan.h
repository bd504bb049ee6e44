#pragma once

#include <span>
#include <vector>

#include "kernels/tiling.h"
#include "model/model.h"
#include "plan/census.h"
#include "plan/lumped_plan.h"
#include "plan/media_plan.h"
#include "plan/slab.h"

namespace yeescope {

/// How many copies of a snapshot or a frame can be on their way to the host at once.
inline constexpr int kCaptureSlots = 4;

/// The part of a monitor's patch that one shard samples.
struct ShardPatch {
  std::size_t monitor = 0;
  std::size_t patch = 0;
  IndexRange x_points;
  PatchView view;
  Index size = 0;         ///< Its values, or its sums at all frequencies.
  bool is_image = false;  ///< Whether it lies in the mirror image of the slab.
};

/// How many of each thing a shard holds.
struct ShardCounts {
  int sets = 1;
  int copies = 1;
  /// If the copies overlap in a ring, the planes that one launch takes. The second copy then starts
  /// so far into the first that no launch writes what it or a later one reads.
  int ring_planes = 0;
  int batch = 0;
  int signals = 0;
  Index phases = 0;                ///< In one batch.
  std::array<Index, 2> entries{};  ///< Of each field's palette.
  bool conducts = false;
  std::array<bool, 2> lossy{};  ///< Whether faces give each field a conductivity.
  std::array<Index, 2> deposits{};
  Index profile_values = 0;
  Index dense_terms = 0;
  Index dense_weights = 0;
  std::array<Index, 2> kicks{};
  std::array<Index, 2> taps{};
  Index blends = 0;
  Index sums = 0;
  Index values = 0;
  Index scratch = 0;
  bool has_seeds = false;
  Index correlations = 0;  ///< One for each value of the designs' view, in each field set.

  [[nodiscard]] bool has_terms(Field field) const {
    return taps[field] + deposits[field] + kicks[field] > 0;
  }
  [[nodiscard]] int profile_copies() const { return dense_terms > 0 ? kMaxStepsPerSweep : 1; }
};

/// A model cut down to one slab.
struct ShardPlan {
  Slab slab;
  Layout layout;
  std::array<Tiling, kMaxStepsPerSweep> tilings{};  ///< For sweeps of 1, 2, ... steps.
  ShardCounts counts{};
  MediaPlan media{};
  LumpedPlan lumped{};
  std::vector<int> taps{};  ///< The model's taps that it records, by slot.
  std::vector<ShardPatch> patches{};
  bool samples_halo = false;
  Index offset = 0;  ///< In its device's workspace.

  /// The most planes that one launch of a sweep takes.
  [[nodiscard]] int sweep_planes() const {
    return counts.ring_planes > 0 ? counts.ring_planes : slab.planes.size();
  }
  [[nodiscard]] std::span<const ShardPatch> patches_of(std::size_t monitor) const;
  /// Where a monitor's values or sums start in their buffer, and how many there are.
  [[nodiscard]] std::pair<Index, Index> values_of(std::size_t monitor) const;
};

ShardPlan plan_shard(const Model& model, const Census& census, const Slab& slab,
                     const PlanConfig& config, const DeviceInfo& device);

/// The place among `shards` of the one that owns an x plane.
std::size_t owner_of(std::span<const ShardPlan> shards, int plane);

/// The points of a patch along x that belong to some cells of the whole structure.
IndexRange points_in(const Patch& patch, IndexRange cells);
/// How many points of a patch along x the owner of some planes samples.
int owned_points(const Axis& x, const Patch& patch, IndexRange planes);

/// Where each band's phases start among those of one sample, and then their number.
std::vector<Index> band_offsets(const Model& model);
Index samples_per_batch(const Model& model);

}  // namespace yeescope
