#pragma once

#include "analysis/batch.h"
#include "backend/device.h"

namespace yeescope {

/// Something that looks at the fields between sweeps, from the shards' own streams.
class Observer : public Interface {
 public:
  /// Whether it looks once so many steps of the turn are done.
  [[nodiscard]] virtual bool due(const Batch& batch, Index steps) const = 0;
  /// Queues that look.
  virtual void stage(const Batch& batch, Index steps) = 0;
  /// Called after each batch, when the shards' streams have been synchronised.
  virtual void hand_over() {}
};

}  // namespace yeescope
