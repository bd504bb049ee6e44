#include <algorithm>

#include "backend/cuda/early_start.cuh"
#include "backend/cuda/kernels.h"
#include "backend/cuda/pack.cuh"
#include "kernels/plane_step.h"

namespace yeescope::cuda {
namespace {

constexpr int kHalfStepThreads = 128;
constexpr int kMostGridRows = 65535;

// F' = keep F + gain curl G, in place (see advance.h). One thread takes one pack.
template <Field F, Dispersive Poles, class Real>
__global__ void __launch_bounds__(kHalfStepThreads)
    half_step(const __grid_constant__ HalfStepArgs<Real> args, int first_plane) {
  using P = Pack<Real>;
  let_next_kernel_start();
  const Layout& layout = args.layout;
  const int packs = packs_per_row<Real>(layout);
  const auto n = static_cast<int>(blockIdx.x * kHalfStepThreads + threadIdx.x);
  if (n >= packs * layout.rows) return;
  const Site site{first_plane + static_cast<int>(blockIdx.y), n / packs, n % packs * P::kWidth};
  const auto visit = visit_at<P>(layout, args.update, site, args.step);
  await_previous_kernel();
  advance_in_plane<F, Poles>(layout, args.update, in_place<F>(layout, args.state, site[0]), visit);
}

template <Field F, class Real>
auto kernel_for(const Update<Real>& update) {
  return update.dispersive() ? half_step<F, Dispersive::maybe, Real>
                             : half_step<F, Dispersive::never, Real>;
}

}  // namespace

template <class Real>
void start(const HalfStepArgs<Real>& args, cudaStream_t stream) {
  const auto kernel = args.field == kMagnetic ? kernel_for<kMagnetic>(args.update)
                                              : kernel_for<kElectric>(args.update);
  const int packs = packs_per_row<Real>(args.layout) * args.layout.rows;
  for (int first = args.planes.begin; first < args.planes.end; first += kMostGridRows) {
    const dim3 grid(divide_up(packs, kHalfStepThreads),
                    std::min(kMostGridRows, args.planes.end - first));
    start_early(kernel, grid, kHalfStepThreads, stream, args, first);
  }
}

template void start(const HalfStepArgs<float>&, cudaStream_t);
template void start(const HalfStepArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
