#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "backend/device.h"
#include "plan/phases.h"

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
};

/// Moves halos between neighbouring shards.
class Transport : public Interface {
 public:
  /// Sends `halo` once the work now on the shards' streams is done. Work that is added before
  /// `finish` runs meanwhile, and must neither write an edge nor read a halo.
  virtual void start(const Halo& halo) = 0;
  /// Makes the shards' later work wait until the halos have left and arrived.
  virtual void finish() = 0;
};

/// For shards that are all in this process. It copies from one's memory straight into another's.
std::unique_ptr<Transport> make_peer_transport(const std::vector<const Endpoint*>& shards,
                                               int sets);

}  // namespace yeescope
