// Binds a shard's coefficients and terms to the arguments of its half steps.
#pragma once

#include <array>

#include "plan/buffers.h"

namespace yeescope {

/// Of one field set, by field. They have an adjoint's seeds if `seeded`, and no poles yet.
template <class Real>
std::array<Update<Real>, 2> bind_updates(const ShardPlan& shard, const ShardBuffers<Real>& buffers,
                                         int set, bool seeded) {
  const auto& own = buffers.sets[set];
  const auto bind = [&](Field field) {
    const auto& arrays = buffers.fields[field];
    const auto& binned = arrays.binned[seeded ? 1 : 0];
    Update<Real> update{
        .axes = {},
        .medium = {binned.segments, arrays.gain, arrays.keep},
        .terms = {binned.rows, binned.deposits, own.profiles, arrays.taps, own.signals,
                  own.recorded, shard.counts.signals, static_cast<int>(shard.taps.size()),
                  static_cast<int>(own.profiles.size() - shard.counts.profile_values), arrays.kicks,
                  own.lumped_slots}};
    for (int a = 0; a < 3; ++a) {
      update.axes[a] = {arrays.axes[a].scale, arrays.axes[a].memory_keep,
                        arrays.axes[a].memory_gain};
    }
    return update;
  };
  return {bind(kElectric), bind(kMagnetic)};
}

}  // namespace yeescope
