#include "backend/cuda/runtime.h"

#include <cuda.h>
#include <dlfcn.h>

namespace yeescope::cuda {
namespace {

// Only the driver can tell. It is looked up, not linked, so that Yeescope starts without one.
bool thread_has_context() {
  static const auto get_current = reinterpret_cast<decltype(&cuCtxGetCurrent)>(
      dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxGetCurrent"));
  CUcontext context = nullptr;
  return get_current != nullptr && get_current(&context) == CUDA_SUCCESS && context != nullptr;
}

}  // namespace

void allow_all_shared_memory(const void* kernel) {
  int gpu = 0;
  int bytes = 0;
  check(cudaGetDevice(&gpu), "query a GPU");
  check(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, gpu),
        "query a GPU");
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
        "give a kernel shared memory");
}

CurrentGpu::CurrentGpu(int gpu) {
  if (thread_has_context()) {
    int current = 0;
    check(cudaGetDevice(&current), "find the current GPU");
    if (current == gpu) return;
    restored_ = current;
  }
  check(cudaSetDevice(gpu), "select a GPU");
}

CurrentGpu::~CurrentGpu() {
  if (restored_ >= 0) cudaSetDevice(restored_);
}

}  // namespace yeescope::cuda
