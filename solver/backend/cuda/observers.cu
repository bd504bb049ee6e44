#include <algorithm>

#include "backend/cuda/kernels.h"
#include "backend/cuda/pack.cuh"

namespace yeescope::cuda {
namespace {

constexpr int kPatchThreads = 128;
constexpr int kEnergyThreads = 512;

// F = Σ wx wy wz F(i, j, k). Blocks take points along x, and patches along y.
template <class Real>
__global__ void take_values(const __grid_constant__ SampleArgs<Real> args) {
  const PatchView patch = args.patches.views[blockIdx.y];
  const Index point = Index{blockIdx.x} * kPatchThreads + threadIdx.x;
  if (point < patch.points()) args.values[patch.first + point] = sample(args.patches, patch, point);
}

// F̂(ω) ← F̂(ω) + F(t) w(t) exp(iωt). Blocks take points along x, patches along y, and along z
// every gridDim.z-th frequency.
template <class Real>
__global__ void add_to_spectra(const __grid_constant__ SpectrumArgs<Real> args) {
  const PatchView patch = args.patches.views[blockIdx.y];
  const Index point = Index{blockIdx.x} * kPatchThreads + threadIdx.x;
  if (point >= patch.points()) return;
  const Real value = sample(args.patches, patch, point);
  for (Index f = blockIdx.z; f < args.phases.size() / 2; f += gridDim.z) {
    accumulate(args, patch, f, point, value);
  }
}

// Σ λ (E' ∓ E) (see correlate.h). One thread takes one Yee value.
template <class Args>
__global__ void correlate_values(const __grid_constant__ Args args) {
  const Index n = Index{blockIdx.x} * kPatchThreads + threadIdx.x;
  if (n < args.sums.size()) correlate(args, n);
}

template <class Args>
void start_correlating(const Args& args, cudaStream_t stream) {
  const auto blocks = static_cast<unsigned>(divide_up<Index>(args.sums.size(), kPatchThreads));
  correlate_values<<<blocks, kPatchThreads, 0, stream>>>(args);
}

// 2W = Σ (ε E² + μ H²) ΔV. One block sums one plane, by a tree of fixed shape.
template <class Real>
__global__ void __launch_bounds__(kEnergyThreads)
    sum_energy(const __grid_constant__ EnergyArgs<Real> args) {
  __shared__ std::array<double, kEnergyThreads> partial;
  const auto thread = static_cast<int>(threadIdx.x);
  const int plane = args.planes.begin + static_cast<int>(blockIdx.x);
  const int packs = packs_per_row<Real>(args.layout);
  double sum = 0;
  for (int n = thread; n < packs * args.layout.rows; n += kEnergyThreads) {
    sum += pack_energy<Pack<Real>>(args, {plane, n / packs, n % packs * Pack<Real>::kWidth});
  }
  partial[thread] = sum;
  for (int half = kEnergyThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (thread < half) partial[thread] += partial[thread + half];
  }
  if (thread == 0) args.sums[blockIdx.x] = partial[0];
}

}  // namespace

template <class Real>
void start(const SampleArgs<Real>& args, cudaStream_t stream) {
  const dim3 grid(divide_up<Index>(args.patches.most_points, kPatchThreads),
                  args.patches.views.size());
  take_values<<<grid, kPatchThreads, 0, stream>>>(args);
}

template <class Real>
void start(const SpectrumArgs<Real>& args, cudaStream_t stream) {
  // A small monitor fills the GPU only if its frequencies are spread over blocks too.
  constexpr Index kEnoughBlocks = 4096;
  const auto blocks = divide_up<Index>(args.patches.most_points, kPatchThreads);
  const auto groups = std::clamp<Index>(kEnoughBlocks / (blocks * args.patches.views.size()), 1,
                                        args.phases.size() / 2);
  const dim3 grid(blocks, args.patches.views.size(), groups);
  add_to_spectra<<<grid, kPatchThreads, 0, stream>>>(args);
}

template <class Real>
void start(const CorrelateArgs<Real>& args, cudaStream_t stream) {
  start_correlating(args, stream);
}

template <class Real>
void start(const SpectralProductArgs<Real>& args, cudaStream_t stream) {
  start_correlating(args, stream);
}

template <class Real>
void start(const EnergyArgs<Real>& args, cudaStream_t stream) {
  sum_energy<<<args.planes.size(), kEnergyThreads, 0, stream>>>(args);
}

template void start(const SampleArgs<float>&, cudaStream_t);
template void start(const SampleArgs<double>&, cudaStream_t);
template void start(const SpectrumArgs<float>&, cudaStream_t);
template void start(const SpectrumArgs<double>&, cudaStream_t);
template void start(const CorrelateArgs<float>&, cudaStream_t);
template void start(const CorrelateArgs<double>&, cudaStream_t);
template void start(const SpectralProductArgs<float>&, cudaStream_t);
template void start(const SpectralProductArgs<double>&, cudaStream_t);
template void start(const EnergyArgs<float>&, cudaStream_t);
template void start(const EnergyArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
