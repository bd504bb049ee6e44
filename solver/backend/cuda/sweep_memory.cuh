// CPML memory within a fused sweep: the first step finds it fetched, the last stores it, and
// between them it stays on chip. A load from device memory in each half step would treble a tile's
// time.
#pragma once

#include <array>

#include "backend/cuda/memory_hints.cuh"
#include "backend/cuda/shelves.cuh"
#include "backend/device.h"

namespace yeescope::cuda {

/// That of the x layers, by plane, field and term. Every thread has some, but only on a few planes,
/// so it is loaded when needed, and waits in local memory.
template <int Steps, class Real>
using CarriedMemory = std::array<std::array<std::array<Pack<Real>, 2>, 2>, Steps>;

/// One thread's berths for the y and z layers.
template <int Steps, class Real>
class Berths {
 public:
  Berths() = default;
  /// `dealt` counts the tile's berths, from zero.
  __device__ Berths(const SweepArgs<Real>& args, const Site& site, int* dealt) {
    YEE_UNROLL
    for (int a = 1; a < 3; ++a) {
      if (args.layout.layers[a].contains(site[a])) own_[a - 1] = {args.tiling, atomicAdd(dealt, 1)};
    }
  }

  [[nodiscard]] __device__ Real* at(int axis, int turn, Field field, int term) const {
    return own_[axis - 1].at(turn, field, term);
  }

  __device__ void fetch(const SweepArgs<Real>& args, Field field, const Site& site) const {
    const Layout& layout = args.layout;
    YEE_UNROLL
    for (int a = 1; a < 3; ++a) {
      if (!layout.layers[a].contains(site[a])) continue;
      const Real* stored = args.from.record(layout, site[0]) + layout.memory(field, a, site);
      YEE_UNROLL
      for (int term = 0; term < 2; ++term) {
        __pipeline_memcpy_async(at(a, site[0] & (Steps - 1), field, term),
                                stored + term * layout.memory_size(a), kGpuPackBytes);
      }
    }
  }

 private:
  std::array<Berth<Steps, Real>, 2> own_{};
};

/// What `absorb` is given in one half step of F.
template <int Steps, Field F, class Real>
struct SweepMemory {
  const SweepArgs<Real>& args;
  const Berths<Steps, Real>& berths;
  CarriedMemory<Steps, Real>& carried;
  int plane;
  int turn;
  int step;  ///< Of the sweep.
  bool owner;

  [[nodiscard]] __device__ Pack<Real> recall(int axis, int term, int offset) const {
    if (axis > 0) return Pack<Real>::load(berths.at(axis, turn, F, term));
    if (step > 0) return carried[turn][F][term];
    return Pack<Real>::load(args.from.plane(args.layout, plane).x_memory + offset);
  }
  __device__ void keep(int axis, int term, int offset, const Pack<Real>& value) const {
    if (step == Steps - 1) {
      if (owner) store_streaming(args.to.plane(args.layout, plane).memory(axis) + offset, value);
    } else if (axis > 0) {
      value.store(berths.at(axis, turn, F, term));
    } else {
      carried[turn][F][term] = value;
    }
  }
};

}  // namespace yeescope::cuda
