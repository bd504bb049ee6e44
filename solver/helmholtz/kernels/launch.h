#pragma once

#include <variant>

#include "helmholtz/kernels/sums.h"

namespace yeescope::helmholtz {

using Kernel = std::variant<WeighArgs, PackArgs<float>, PackArgs<double>, FarArgs<float>,
                            FarArgs<double>, NearArgs, TotalArgs>;

void run_on_cpu(const Kernel& kernel, int threads);
/// Queues it on a `cudaStream_t` of that GPU.
void start_on_gpu(const Kernel& kernel, int gpu, void* stream);

}  // namespace yeescope::helmholtz
