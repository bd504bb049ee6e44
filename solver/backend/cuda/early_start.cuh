// On a small grid, the gap between two kernels is a tenth of a step. From Hopper on, a kernel can
// start, and look up its tables, while the one before it ends.
#pragma once

#include "backend/cuda/runtime.h"

namespace yeescope::cuda {

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// A kernel that starts early calls this before it touches anything that changes.
__device__ inline void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class... Args>
void start_early(void (*kernel)(Args...), dim3 grid, int threads, cudaStream_t stream,
                 const Args&... args) {
  // What counts is the code that runs, which may have been compiled for an older card.
  // A graph can hold such a start from CUDA 12.3 on.
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, kernel), "query a kernel");
  const bool can = compiled.ptxVersion >= 90 && CUDART_VERSION >= 12030;
  cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{.gridDim = grid,
                                  .blockDim = dim3(threads),
                                  .stream = stream,
                                  .attrs = &early,
                                  .numAttrs = can ? 1U : 0U};
  check(cudaLaunchKernelEx(&launch, kernel, args...), "start a kernel");
}

}  // namespace yeescope::cuda
