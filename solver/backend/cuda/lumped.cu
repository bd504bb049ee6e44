#include "backend/cuda/kernels.h"

namespace yeescope::cuda {
namespace {

constexpr int kLumpedThreads = 256;

// s = Σ weight · source (see lumped.h). One thread takes one row. Several passes need one block.
template <class Real>
__global__ void lumped_passes(const __grid_constant__ LumpedArgs<Real> args) {
  const int first = static_cast<int>(blockIdx.x * kLumpedThreads + threadIdx.x);
  const int stride = static_cast<int>(gridDim.x * kLumpedThreads);
  // The sweep has emptied the caches. Each pass would otherwise wait for memory twice over.
  for (int n = args.starts[1] + first; n < args.starts[args.passes]; n += stride) {
    prefetch(args.terms, args.rows[n].terms.begin);
  }
  for (int pass = 0; pass < args.passes; ++pass) {
    for (int n = args.starts[pass] + first; n < args.starts[pass + 1]; n += stride) {
      take_row(args, n);
    }
    __syncthreads();
  }
}

}  // namespace

template <class Real>
void start(const LumpedArgs<Real>& args, cudaStream_t stream) {
  const int blocks =
      args.passes > 1 ? 1 : divide_up(args.starts[1] - args.starts[0], kLumpedThreads);
  lumped_passes<<<blocks, kLumpedThreads, 0, stream>>>(args);
}

template void start(const LumpedArgs<float>&, cudaStream_t);
template void start(const LumpedArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
