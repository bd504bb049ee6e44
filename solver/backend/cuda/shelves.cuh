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
    extern __shared__ float4 shelves[];  // NOLINT(*-avoid-c-arrays): CUDA has no other form.
    constexpr int kRowBytes = kWarpThreads * kGpuPackBytes;
    return reinterpret_cast<Real*>(reinterpret_cast<char*>(shelves) + offset_ +
                                   (3 * shelf + component) * kRowBytes);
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

__device__ inline void await_fetches() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

}  // namespace yeescope::cuda
