#pragma once

#include "plan/plan_data.h"
#include "plan/work.h"

namespace yeescope {

/// The kinds of work that go through memory, unless the run stays in a cache.
inline constexpr std::array kStreamed{Work::split, Work::fused, Work::layers, Work::z_layers,
                                      Work::cut,   Work::poles, Work::coupled};

/// Counts the work in an average step of a model, under one schedule.
class WorkCount {
 public:
  /// Of `config` it reads the schedule and the devices, which are alike.
  WorkCount(const Model& model, const Census& census, const PlanConfig& config);

  /// What some x planes bring to whichever shard owns them.
  [[nodiscard]] Tally in_planes(IndexRange planes) const;
  /// That, and what a shard costs for being one. `working_set` is the bytes in use on its device.
  [[nodiscard]] Tally in_shard(const PlanData& plan, const ShardPlan& shard,
                               double working_set) const;
  /// What every process does, whichever shards it has.
  [[nodiscard]] Tally on_host() const;

  /// The share of the steps after which a monitor reads the fields.
  [[nodiscard]] double observed_share() const;

 private:
  void add_fields(IndexRange planes, Tally& work) const;
  void add_media(IndexRange planes, Tally& work) const;
  void add_sources(IndexRange planes, Tally& work) const;
  void add_monitors(IndexRange planes, Tally& work) const;
  [[nodiscard]] double samples_per_step(const CompiledMonitor& monitor) const;

  // These are in shard_work.cpp, with `in_shard`.
  void add_phases(const PlanData& plan, const ShardPlan& shard, Tally& work) const;
  void add_lumped(const PlanData& plan, const ShardPlan& shard, Tally& work) const;
  [[nodiscard]] bool stages_fields() const;
  void add_launches(const PlanData& plan, const ShardPlan& shard, Tally& work) const;

  const Model& model_;
  const Census& census_;
  const DeviceInfo& device_;
  bool fused_;
  int steps_;           // in a sweep
  double sweeps_ = 1;   // in a step
  double set_bytes_;    // of one value in every field set
  double sample_rate_;  // of the spectra, in a step
  double batch_rate_;
  double driven_share_;           // of the steps, those in which sources are on
  Layout layout_;                 // of the uncut grid, so that its planes are the global ones
  std::optional<Tiling> tiling_;  // of that grid, if tiles sweep it
};

/// The bytes of state and coefficients that some work must move, each counted once.
double streamed_bytes(const Tally& work);

}  // namespace yeescope
