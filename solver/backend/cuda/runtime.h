#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace yeescope::cuda {

inline void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // so that a later launch is not blamed for it
  throw std::runtime_error(std::string("CUDA could not ") + action + ": " +
                           cudaGetErrorString(status));
}

/// Lets a kernel on the current GPU take more shared memory than the default 48 KiB.
void allow_all_shared_memory(const void* kernel);

/// Makes a GPU current while it lives, and then gives the caller's back. A thread that was using no
/// GPU keeps this one, since going "back" to GPU 0 would open a context there.
class CurrentGpu {
 public:
  explicit CurrentGpu(int gpu);
  ~CurrentGpu();
  CurrentGpu(const CurrentGpu&) = delete;
  CurrentGpu& operator=(const CurrentGpu&) = delete;

 private:
  int restored_ = -1;
};

}  // namespace yeescope::cuda
