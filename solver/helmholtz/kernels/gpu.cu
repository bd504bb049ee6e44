#include "backend/cuda/runtime.h"
#include "helmholtz/kernels/launch.h"

namespace yeescope::helmholtz {
namespace {

constexpr int kThreads = 128;
constexpr int kTeamThreads = 96;

unsigned blocks_for(Index count) {
  return static_cast<unsigned>((count + kThreads - 1) / kThreads);
}

struct Block {
  template <class Work>
  __device__ void for_each(int count, const Work& work) const {
    for (auto n = static_cast<int>(threadIdx.x); n < count; n += kTeamThreads) work(n);
    __syncthreads();
  }
};

// wᵢⱼ = ∫ K ℓᵢ ℓⱼ dS (see quadrature.h). A block takes one pair.
__global__ void __launch_bounds__(kTeamThreads) weigh(const __grid_constant__ WeighArgs args) {
  __shared__ __align__(16) std::array<char, sizeof(Batch)> batch;
  PairIntegral<Block>(args, blockIdx.x, Block{}, reinterpret_cast<Batch&>(batch)).take();
}

// Σ K density area (see sums.h). A thread takes one part for one target, and a warp reads each node
// as one broadcast.
template <Sum Of, class Real>
__global__ void __launch_bounds__(kThreads) far_sums(const __grid_constant__ FarArgs<Real> args) {
  const Index target = Index{blockIdx.x} * kThreads + threadIdx.x;
  if (target < args.targets.size()) sum_far<Of, Real>(args, target, static_cast<int>(blockIdx.y));
}

template <class Args>
__global__ void each_item(const __grid_constant__ Args args) {
  const Index n = Index{blockIdx.x} * kThreads + threadIdx.x;
  if (n < args.count()) take_item(args, n);
}

void start(const WeighArgs& args, cudaStream_t stream) {
  if (args.pairs.empty()) return;
  weigh<<<static_cast<unsigned>(args.pairs.size()), kTeamThreads, 0, stream>>>(args);
}

template <class Real>
void start(const FarArgs<Real>& args, cudaStream_t stream) {
  const dim3 grid(blocks_for(args.targets.size()), kFarParts);
  if (args.sum == Sum::smoothing) far_sums<Sum::smoothing><<<grid, kThreads, 0, stream>>>(args);
  if (args.sum == Sum::equation) far_sums<Sum::equation><<<grid, kThreads, 0, stream>>>(args);
  if (args.sum == Sum::potential) far_sums<Sum::potential><<<grid, kThreads, 0, stream>>>(args);
}

template <class Args>
void start(const Args& args, cudaStream_t stream) {
  if (args.count() > 0) each_item<<<blocks_for(args.count()), kThreads, 0, stream>>>(args);
}

}  // namespace

void start_on_gpu(const Kernel& kernel, int gpu, void* stream) {
  const cuda::CurrentGpu current(gpu);
  std::visit([&](const auto& args) { start(args, static_cast<cudaStream_t>(stream)); }, kernel);
  cuda::check(cudaGetLastError(), "launch a kernel");
}

}  // namespace yeescope::helmholtz
