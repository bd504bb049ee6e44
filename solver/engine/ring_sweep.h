// A fused sweep between two copies of the state that share most of their memory.
#pragma once

#include <algorithm>

#include "backend/device.h"
#include "plan/shard_plan.h"

namespace yeescope {

/// Sweeps a whole slab, a few planes at a launch, starting at the end where the new copy juts out.
template <class Real>
void sweep_ring(Stream& stream, const ShardPlan& shard, SweepArgs<Real> args) {
  const IndexRange owned = shard.slab.owned();
  const int most = shard.counts.ring_planes;
  const int launches = divide_up(owned.size(), most);
  const bool upwards = args.to.records.data() < args.from.records.data();
  for (int n = 0; n < launches; ++n) {
    const int first = owned.begin + most * (upwards ? n : launches - 1 - n);
    args.planes = {first, std::min(first + most, owned.end)};
    stream.launch(args);
  }
  // The planes beyond a wall must be zero, and the other copy has been there.
  const Index record = shard.layout.record;
  for (const Side side : {kLow, kHigh}) {
    if (shard.slab.neighbours[side]) continue;
    const Index first = side == kLow ? 0 : owned.end * record;
    stream.fill(as_bytes(args.to.records.part(first, shard.slab.halo * record)), std::byte{0});
  }
}

}  // namespace yeescope
