// A thread of a fused sweep: where it is, and how it reaches its neighbours in y and z.
#pragma once

#include <algorithm>
#include <array>

#include "backend/cuda/shelves.cuh"
#include "kernels/advance.h"

namespace yeescope::cuda {

template <class Real>
class TileThread {
 public:
  using P = Pack<Real>;

  __device__ TileThread(const Layout& layout, const Tiling& tiling, int steps, int tile_y,
                        int tile_z) {
    const auto [row, pack] = tiling.place(static_cast<int>(threadIdx.x));
    const auto first_cell = [&](int place) { return tiling.z.index(tile_z, place) * P::kWidth; };
    const auto last_lane = [&](int place) {
      return min(P::kWidth, layout.depth - first_cell(place)) - 1;
    };
    j_ = tiling.y.index(tile_y, row);
    k_ = first_cell(pack);
    last_lane_ = last_lane(pack);
    owns_ = tiling.y.owns(tile_y, row) && tiling.z.owns(tile_z, pack);
    own_ = {static_cast<int>(threadIdx.x), steps};
    along_y_[kMagnetic] = {tiling.thread_at(tiling.y.next(row), pack), steps};
    along_y_[kElectric] = {tiling.thread_at(tiling.y.previous(row), pack), steps};
    const int below = tiling.z.previous(pack);
    along_z_[kMagnetic] = {tiling.thread_at(row, tiling.z.next(pack)), steps};
    along_z_[kElectric] = {tiling.thread_at(row, below), steps, last_lane(below)};
  }

  [[nodiscard]] __device__ Site site(int plane) const { return {plane, j_, k_}; }
  [[nodiscard]] __device__ bool owns() const { return owns_; }
  [[nodiscard]] __device__ const ShelfPlace<Real>& shelves() const { return own_; }

  /// For a half step of F, whose `driver` every thread has on a shelf. `beside` is the same field
  /// one plane along x.
  template <Field F>
  [[nodiscard]] __device__ Neighbours<P> neighbours(int shelf, const std::array<P, 3>& driver,
                                                    const std::array<P, 3>& beside) const {
    const auto along_z = [&](int c) {
      const Real end = *along_z_[F].at(shelf, c);
      return F == kMagnetic ? driver[c].shifted_down(end).with_lane(last_lane_, end)
                            : driver[c].shifted_up(end);
    };
    return {{{beside[1], beside[2]},
             {P::load(along_y_[F].at(shelf, 2)), P::load(along_y_[F].at(shelf, 0))},
             {along_z(0), along_z(1)}}};
  }

 private:
  int j_;
  int k_;
  int last_lane_;  ///< Short of the pack's end where the row ends inside it.
  bool owns_;
  ShelfPlace<Real> own_;
  std::array<ShelfPlace<Real>, 2> along_y_{};
  std::array<ShelfPlace<Real>, 2> along_z_{};
};

}  // namespace yeescope::cuda
