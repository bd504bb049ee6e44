#pragma once

#include <span>

#include "engine/mirror.h"
#include "helmholtz/kernels/launch.h"
#include "helmholtz/room_plan.h"

namespace yeescope::helmholtz {

/// One shard on its device.
class SummingShard {
 public:
  SummingShard(const Enclosure& room, const WallShard& plan, DeviceInfo info, Device& device,
               std::unique_ptr<Stream> stream, Arena& arena);

  [[nodiscard]] const WallShard& plan() const { return plan_; }

  /// Takes on as many of some targets as it has room for, and gives how many. It queues their near
  /// weights. `first_node` is negative unless they are the wall's nodes from there on.
  Index aim(std::span<const Target> targets, int first_node, Sum sum, double wavenumber);
  /// Queues the sum for those targets. `equation`'s weights serve `smoothing` too.
  void start(Sum sum, std::span<const Density<double>> densities);
  /// Waits for it.
  [[nodiscard]] std::span<const Sums<double>> totals() const;

 private:
  void launch(const Kernel& kernel) const;
  template <class T>
  void put(DeviceView<T> to, std::span<const T> from) const;
  template <class Real>
  void start_far(Sum sum) const;

  const Enclosure& room_;
  const WallShard& plan_;
  DeviceInfo info_;
  WallBuffers buffers_;
  Mirror<Density<double>> densities_;
  Mirror<Sums<double>> totals_;
  Index targets_ = 0;
  Index pairs_ = 0;
  double wavenumber_ = 0;
  std::unique_ptr<Stream> stream_;  // last, so that its work ends before the staging memory goes
};

}  // namespace yeescope::helmholtz
