// Hints to the caches. None of them changes a value.
#pragma once

#include "backend/cuda/pack.cuh"

namespace yeescope::cuda {

/// Stores what this kernel will not read again, so that it is the first to leave the L2 cache.
template <class Real>
__device__ void store_streaming(Real* to, const Pack<Real>& pack) {
  __stcs(reinterpret_cast<float4*>(to), __builtin_bit_cast(float4, pack));
}

}  // namespace yeescope::cuda
