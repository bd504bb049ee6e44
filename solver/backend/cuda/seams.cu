#include "backend/cuda/kernels.h"
#include "backend/cuda/pack.cuh"
#include "kernels/plane_step.h"

namespace yeescope::cuda {
namespace {

constexpr int kSeamThreads = 128;

__device__ Index thread_number() { return Index{blockIdx.x} * kSeamThreads + threadIdx.x; }

unsigned blocks_for(Index threads) {
  return static_cast<unsigned>(divide_up<Index>(threads, kSeamThreads));
}

// F(r + L) = F(r) exp(ikL), for ghosts or for a halo (see bloch.h).
template <class Args>
__global__ void turn_values(const __grid_constant__ Args args, Index count) {
  if (const Index n = thread_number(); n < count) cross_seam(args, n);
}

// E' = keep E + gain curl H', from one copy to the other (see advance.h). One thread takes one
// pack.
template <class Real>
__global__ void __launch_bounds__(kSeamThreads)
    seam_step(const __grid_constant__ SeamStepArgs<Real> args, int packs) {
  using P = Pack<Real>;
  const Index row = thread_number() / packs;
  const Site site{args.planes.begin + static_cast<int>(row / args.rows),
                  static_cast<int>(row % args.rows),
                  static_cast<int>(thread_number() % packs) * P::kWidth};
  if (site[0] >= args.planes.end) return;
  const Layout& layout = args.layout;
  const auto visit = visit_at<P>(layout, args.update, site, args.step);
  advance_in_plane<kElectric>(layout, args.update,
                              between_copies(layout, args.from, args.to, site[0]), visit);
}

}  // namespace

template <class Real>
void start(const HaloTurnArgs<Real>& args, cudaStream_t stream) {
  turn_values<<<blocks_for(args.count()), kSeamThreads, 0, stream>>>(args, args.count());
}

template <class Real>
void start(const GhostArgs<Real>& args, cudaStream_t stream) {
  turn_values<<<blocks_for(args.count()), kSeamThreads, 0, stream>>>(args, args.count());
}

template <class Real>
void start(const SeamStepArgs<Real>& args, cudaStream_t stream) {
  const int packs = divide_up(args.cells, Pack<Real>::kWidth);
  const Index threads = Index{args.planes.size()} * args.rows * packs;
  seam_step<<<blocks_for(threads), kSeamThreads, 0, stream>>>(args, packs);
}

template void start(const HaloTurnArgs<float>&, cudaStream_t);
template void start(const HaloTurnArgs<double>&, cudaStream_t);
template void start(const GhostArgs<float>&, cudaStream_t);
template void start(const GhostArgs<double>&, cudaStream_t);
template void start(const SeamStepArgs<float>&, cudaStream_t);
template void start(const SeamStepArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
