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

/// Makes a GPU current while it lives, and then gives the caller's back. It does not throw, so that
/// destructors can use it; a failure shows in the call that follows.
class CurrentGpu {
 public:
  explicit CurrentGpu(int gpu) : gpu_(gpu) {
    cudaGetDevice(&saved_);
    if (saved_ != gpu_) cudaSetDevice(gpu_);
  }
  ~CurrentGpu() {
    if (saved_ != gpu_) cudaSetDevice(saved_);
  }
  CurrentGpu(const CurrentGpu&) = delete;
  CurrentGpu& operator=(const CurrentGpu&) = delete;

 private:
  int gpu_;
  int saved_ = 0;
};

}  // namespace yeescope::cuda
