// Lets clang-tidy read the kernels. Clang cannot parse the device headers of a CUDA toolkit that is
// newer than itself, so this declares the little of them that the kernels use.
#pragma once

#define __CUDACC__
#include <cuda_runtime_api.h>
// These two need the attributes that the header above defines.
#include <__clang_cuda_builtin_vars.h>
#include <vector_types.h>

__device__ int min(int, int);
__device__ int max(int, int);
__device__ int atomicAdd(int*, int);
__device__ float rsqrt(float);
__device__ double rsqrt(double);
__device__ void __trap();
__device__ unsigned __isGlobal(const void*);
__device__ unsigned __isShared(const void*);
__device__ int __syncthreads_or(int);
__device__ void __stcs(float4*, float4);
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = nullptr);
template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, Kernel*);
template <class Kernel, class... Args>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t*, Kernel*, Args&&...);
