#pragma once

#include "adjoint/tape_plan.h"
#include "engine/ensemble.h"
#include "engine/observer.h"

namespace yeescope {

/// Saved states and the designs' E at every step of a window, all on the shards' own devices.
class Tape final : public Observer {
 public:
  Tape(const Ensemble& ensemble, const TapePlan& plan);
  /// Waits for the devices to be done with its memory.
  ~Tape() override;

  void save(int slot) const;
  void restore(int slot) const;

  /// Notes the state now, which is that after `first` steps, and then that after each step of a
  /// run.
  void start_window(Index first);
  /// The adjoint's next steps, up to `end` of them, meet that window from its last step backwards.
  void start_adjoint(Index first, Index end);

  [[nodiscard]] bool due(const Batch& /*batch*/, Index /*steps*/) const override { return true; }
  void stage(const Batch& batch, Index steps) override;

 private:
  void copy_states(int slot, bool saving) const;
  void sample(Bytes TapeBuffers::* frames, Index frame) const;
  void correlate(Index frames, Index first_forward) const;

  const Ensemble& ensemble_;
  std::vector<Allocation> memory_;
  std::vector<TapeBuffers> buffers_;  // by shard
  Index first_ = 0;                   // of the steps of the pass that it watches
  Index end_ = 0;                     // of the adjoint's
};

}  // namespace yeescope
