// The planes that a tile of a fused sweep keeps in shared memory. They spare its registers, show
// each thread its neighbours, and let the next plane arrive while this one is worked on.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <array>

#include "backend/cuda/pack.cuh"

namespace yeescope::cuda {

/// Shelves 0 and 1 hold the stored E of two planes, by turns. Two more take turns with each new H.
inline constexpr int kStoredH = 2;
inline constexpr int kNewH = 3;
/// And each later step of a sweep has one for the E from which it starts.
inline constexpr int kLaterE = 4;

template <class T>
__device__ T* shared_at(int bytes) {
  extern __shared__ float4 shared[];  // NOLINT(*-avoid-c-arrays): CUDA has no other form.
  return reinterpret_cast<T*>(reinterpret_cast<char*>(shared) + bytes);
}

/// One thread's place on every shelf. Each warp has its part of all of them together, so that every
/// offset is a constant, whatever the size of the tile.
template <class Real>
class ShelfPlace {
 public:
  using P = Pack<Real>;

  ShelfPlace() = default;
  __device__ ShelfPlace(int thread, int steps, int lane = 0)
      : offset_((thread - thread % kWarpThreads) * shelf_bytes_per_thread(steps) +
                thread % kWarpThreads * kGpuPackBytes + lane * static_cast<int>(sizeof(Real))) {}

  [[nodiscard]] __device__ Real* at(int shelf, int component) const {
    return shared_at<Real>(offset_ + (3 * shelf + component) * kWarpThreads * kGpuPackBytes);
  }
  [[nodiscard]] __device__ std::array<P, 3> take(int shelf) const {
    return {P::load(at(shelf, 0)), P::load(at(shelf, 1)), P::load(at(shelf, 2))};
  }
  __device__ void put(int shelf, const std::array<P, 3>& field) const {
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) field[c].store(at(shelf, c));
  }
  /// Starts to copy a field from a cell of a record. It is there after `await_fetches`.
  __device__ void fetch(int shelf, const Layout& layout, Field field, const Real* cell) const {
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) {
      __pipeline_memcpy_async(at(shelf, c), cell + layout.component(field, c), kGpuPackBytes);
    }
  }

 private:
  int offset_ = 0;
};

/// Where one thread keeps the CPML memory of one axis, for `Steps` planes by turns.
template <int Steps, class Real>
class Berth {
 public:
  Berth() = default;
  __device__ Berth(const Tiling& tiling, int number)
      : offset_(tiling.shelf_bytes(Steps) +
                (number - number % kBerthsInGroup) * berth_bytes(Steps) +
                number % kBerthsInGroup * kGpuPackBytes) {}

  [[nodiscard]] __device__ Real* at(int turn, Field field, int term) const {
    return shared_at<Real>(offset_ +
                           (4 * turn + 2 * field + term) * kBerthsInGroup * kGpuPackBytes);
  }

 private:
  int offset_ = 0;
};

/// Makes one group of the fetches since the last call.
__device__ inline void group_fetches() { __pipeline_commit(); }

/// Waits for every group but the last `Pending`.
template <int Pending = 0>
__device__ void await_fetches() {
  __pipeline_wait_prior(Pending);
}

}  // namespace yeescope::cuda
