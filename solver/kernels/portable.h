// What lets one header compile for the host and for CUDA devices.
#pragma once

#ifdef __CUDACC__
#define YEE_HOST_DEVICE __host__ __device__ __forceinline__
#define YEE_UNROLL _Pragma("unroll")
#else
#define YEE_HOST_DEVICE [[gnu::always_inline]] inline
#define YEE_UNROLL _Pragma("GCC unroll 8")
#endif
