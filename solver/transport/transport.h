#pragma once

#include <memory>
#include <vector>

#include "plan/plan_data.h"
#include "transport/job.h"
#include "transport/stream_timer.h"

namespace yeescope {

/// A shard, as a transport sees it.
class Endpoint : public Interface {
 public:
  [[nodiscard]] virtual const Slab& slab() const = 0;
  [[nodiscard]] virtual Device& device() const = 0;
  /// The stream on which its kernels run.
  [[nodiscard]] virtual Stream& stream() const = 0;
  /// A part of one field set's newest state, counted from the cut on one side.
  [[nodiscard]] virtual Bytes at_cut(Side side, int set, const HaloPart& part) const = 0;
  [[nodiscard]] virtual Bytes lumped_slots(int set, IndexRange slots) const = 0;

  ShardTimers& timers() { return timers_; }

 private:
  ShardTimers timers_;
};

/// The consecutive shards that one process holds.
struct LocalShards {
  std::size_t first = 0;
  std::vector<Endpoint*> list{};

  /// One of the plan's shards, or null if another process holds it.
  [[nodiscard]] Endpoint* find(std::size_t shard) const {
    return shard >= first && shard < first + list.size() ? list[shard - first] : nullptr;
  }
};

/// Moves halos between neighbouring shards, and parcels between any.
class Transport : public Interface {
 public:
  /// Sends `halo` once the work now on the shards' streams is done. Work that is added before
  /// `finish` runs meanwhile, and must neither write an edge nor read a halo.
  virtual void start(const Halo& halo) = 0;
  /// Makes the shards' later work wait until the halos have left and arrived.
  virtual void finish() = 0;
  /// Sends the plan's parcels between the work now on the shards' streams and their later work.
  virtual void trade_parcels() = 0;
};

/// All ranks make theirs together.
std::unique_ptr<Transport> make_transport(const PlanData& plan, const LocalShards& shards,
                                          Job& job);
/// For the cuts within a process. It copies from one shard's memory straight into another's.
std::unique_ptr<Transport> make_peer_transport(const PlanData& plan, const LocalShards& shards);

constexpr Side opposite(Side side) { return side == kLow ? kHigh : kLow; }

}  // namespace yeescope
