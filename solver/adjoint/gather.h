#pragma once

#include <span>
#include <vector>

#include "engine/ensemble.h"

namespace yeescope {

/// Gives every rank some values for each x point of each of a monitor's patches. A patch's are in
/// the order of x, and `width(patch)` to a point. `fill(shard, part, values)` gives those of a
/// part, where `shard` is its place among this rank's.
template <class T, class Width, class Fill>
std::vector<std::vector<T>> gather_along_x(const Ensemble& ensemble, std::size_t monitor,
                                           const Width& width, const Fill& fill) {
  std::vector<T> own;
  for (std::size_t shard = 0; shard < ensemble.shards.size(); ++shard) {
    for (const ShardPatch& part : ensemble.shards[shard]->plan().patches_of(monitor)) {
      const std::size_t first = own.size();
      own.resize(first + part.x_points.size() * width(part.patch));
      if (own.size() > first) fill(shard, part, std::span(own).subspan(first));
    }
  }
  const std::vector<T> all = ensemble.group.concatenate(own);
  const std::vector<Patch>& patches = ensemble.plan.model->monitors.list[monitor].patches;
  std::vector<std::vector<T>> whole(patches.size());
  auto next = all.begin();
  for (const ShardPlan& shard : ensemble.plan.shards) {
    for (const ShardPatch& part : shard.patches_of(monitor)) {
      const Index across = width(part.patch);
      whole[part.patch].resize(patches[part.patch].points[0].size() * across);
      std::copy_n(next, part.x_points.size() * across,
                  whole[part.patch].begin() + part.x_points.begin * across);
      next += part.x_points.size() * across;
    }
  }
  return whole;
}

}  // namespace yeescope
