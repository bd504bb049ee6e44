// A thread of a fused sweep: where it is, and how it reaches its neighbours in y and z.
#pragma once

#include <algorithm>
#include <array>

#include "backend/cuda/pack.cuh"
#include "kernels/advance.h"

namespace yeescope::cuda {

/// Shared memory in which threads show each other one field.
template <class Real>
struct Exchange {
  std::array<std::array<Pack<Real>, kMaxTileThreads>, 2> for_y;  ///< The z and x components.
  std::array<std::array<Real, kMaxTileThreads>, 2> for_z;        ///< One end of the x and y ones.
};

template <class Real>
class TileThread {
 public:
  using P = Pack<Real>;

  __device__ TileThread(const Layout& layout, const Tiling& tiling, int tile_y, int tile_z) {
    const auto [row, pack] = tiling.place(static_cast<int>(threadIdx.x));
    j_ = tiling.y.index(tile_y, row);
    k_ = tiling.z.index(tile_z, pack) * P::kWidth;
    last_lane_ = min(P::kWidth, layout.depth - k_) - 1;
    owns_ = tiling.y.owns(tile_y, row) && tiling.z.owns(tile_z, pack);
    needed_ = tiling.y.needs(tile_y, row) && tiling.z.needs(tile_z, pack);
    before_owned_ = (tiling.y.owns(tile_y, row + 1) && tiling.z.owns(tile_z, pack)) ||
                    (tiling.y.owns(tile_y, row) && tiling.z.owns(tile_z, pack + 1));
    slot_ = tiling.slot(row, pack);
    y_slots_[kMagnetic] = tiling.slot(tiling.y.next(row), pack);
    y_slots_[kElectric] = tiling.slot(tiling.y.previous(row), pack);
    z_slots_[kMagnetic] = tiling.slot(row, tiling.z.next(pack));
    z_slots_[kElectric] = tiling.slot(row, tiling.z.previous(pack));
  }

  [[nodiscard]] __device__ Site site(int plane) const { return {plane, j_, k_}; }
  [[nodiscard]] __device__ bool owns() const { return owns_; }
  [[nodiscard]] __device__ bool needed() const { return needed_; }
  /// Whether anything uses its value of a field after the last step.
  [[nodiscard]] __device__ bool finishes(Field field) const {
    return owns_ || (field == kMagnetic && before_owned_);
  }

  /// Gives the neighbours for a half step of F. Every thread of the tile must call it, and must
  /// pass a barrier before `exchange` is used again. `beside` is the other field one plane along x.
  template <Field F>
  __device__ Neighbours<P> trade(Exchange<Real>& exchange, const std::array<P, 3>& driver,
                                 const std::array<P, 3>& beside) const {
    exchange.for_y[0][slot_] = driver[2];
    exchange.for_y[1][slot_] = driver[0];
    YEE_UNROLL
    for (int c = 0; c < 2; ++c) {
      exchange.for_z[c][slot_] = driver[c].lane(F == kMagnetic ? 0 : last_lane_);
    }
    __syncthreads();
    const auto along_z = [&](int c) {
      const Real end = exchange.for_z[c][z_slots_[F]];
      return F == kMagnetic ? driver[c].shifted_down(end).with_lane(last_lane_, end)
                            : driver[c].shifted_up(end);
    };
    return {{{beside[1], beside[2]},
             {exchange.for_y[0][y_slots_[F]], exchange.for_y[1][y_slots_[F]]},
             {along_z(0), along_z(1)}}};
  }

 private:
  int j_;
  int k_;
  int last_lane_;  ///< Short of the pack's end where the row ends inside it.
  bool owns_;
  bool needed_;
  bool before_owned_;
  int slot_;
  std::array<int, 2> y_slots_{};
  std::array<int, 2> z_slots_{};
};

}  // namespace yeescope::cuda
