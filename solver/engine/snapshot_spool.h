#pragma once

#include <filesystem>
#include <list>

#include "engine/capture.h"
#include "results/state_files.h"

namespace yeescope {

/// Keeps the frames of `snapshots` monitors on disk during a run, since their number is not known
/// until it ends. They are written on a thread of their own, as they will lie in the result.
class SnapshotSpool {
 public:
  /// With an empty `result`, the frames are taken and thrown away.
  SnapshotSpool(const Ensemble& ensemble, const std::filesystem::path& result);

  std::list<Capture>& captures() { return captures_; }
  /// Waits until every frame so far is on disk.
  void drain();
  /// Copies a shard's frames of the `steps` of each turn to a checkpoint.
  void save(std::size_t shard, std::span<const Index> steps, StateWriter& checkpoint) const;
  /// Starts this rank's files with the frames of a checkpoint.
  void restore(std::span<const Index> steps, StateReader& checkpoint) const;

  /// The file that holds one frame after another of a shard's part of a patch.
  static std::filesystem::path file(const std::filesystem::path& result, std::size_t shard,
                                    const ShardPatch& patch);
  static void remove(const std::filesystem::path& result);

 private:
  template <class Real>
  void append(std::size_t monitor, const Captured& captured) const;

  /// Calls `work(file, its name in a checkpoint, its box)` for each of a shard's files.
  template <class Work>
  void for_each_file(std::size_t shard, std::span<const Index> steps, const Work& work) const;

  const Ensemble& ensemble_;
  const PlanData& plan_;
  std::filesystem::path result_;
  Worker worker_;
  std::list<Capture> captures_;
};

}  // namespace yeescope
