// Hints to the caches. None of them changes a value.
#pragma once

#include "backend/cuda/pack.cuh"

namespace yeescope::cuda {

/// Starts bringing a line from device memory into the L2 cache, without taking a register.
__device__ inline void prefetch_to_l2(const void* at) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(at));
}

__device__ inline void prefetch_to_l1(const void* at) {
  asm volatile("prefetch.global.L1 [%0];" ::"l"(at));
}

/// Stores what this kernel will not read again, so that it is the first to leave the L2 cache.
template <class Real>
__device__ void store_streaming(Real* to, const Pack<Real>& pack) {
  __stcs(reinterpret_cast<float4*>(to), __builtin_bit_cast(float4, pack));
}

}  // namespace yeescope::cuda
