#include <array>

#include "backend/cuda/kernels.h"
#include "backend/cuda/tile_thread.cuh"

namespace yeescope::cuda {
namespace {

/// The CPML memory of one pack and field, by axis and term.
template <class Real>
using CarriedMemory = std::array<std::array<Pack<Real>, 2>, 3>;

/// CPML memory within a sweep: the first step loads it, the last stores it, and between them it
/// waits in the thread's local memory, where it costs nothing outside the layers.
template <class Real>
struct SweepMemory {
  PlaneMemory<Pack<Real>, Real> planes;
  CarriedMemory<Real>* carried;
  bool first;
  bool last;
  bool owner;

  [[nodiscard]] __device__ Pack<Real> recall(int axis, int term, int offset) const {
    return first ? planes.recall(axis, term, offset) : (*carried)[axis][term];
  }
  __device__ void keep(int axis, int term, int offset, const Pack<Real>& value) const {
    if (!last) {
      (*carried)[axis][term] = value;
    } else if (owner) {
      planes.keep(axis, term, offset, value);
    }
  }
};

/// What a thread reads for plane i, fetched while it works on the plane before.
template <class Real>
struct Fetched {
  std::array<Pack<Real>, 3> h;
  std::array<Pack<Real>, 3> next_e;  ///< Of plane i + 1.
};

/// What a half step needs to know of a plane. It too is fetched a plane ahead.
template <class Real>
struct PlaneFacts {
  Segment segment;
  Real scale;
};

// For each of `Steps` steps, and each plane i in turn (see advance.h):
//   H'(i) from E(i) and E(i + 1),   E'(i) from H'(i) and H'(i − 1)
// A tile marches along x with these planes in registers, each step one plane behind the step
// before. It reads and writes each value once, and recomputes a halo that tiles would else share.
template <int Steps, class Real>
__global__ void __launch_bounds__(kMaxTileThreads, 1)
    fused_sweep(const __grid_constant__ SweepArgs<Real> args) {
  using P = Pack<Real>;
  using Triple = std::array<P, 3>;
  __shared__ std::array<Exchange<Real>, 2> exchanges;

  const Layout& layout = args.layout;
  const Tiling& tiling = args.tiling;
  const auto tile = static_cast<int>(blockIdx.x);
  const int column = tile / tiling.z.tiles();
  const TileThread<Real> thread(layout, tiling, column % tiling.y.tiles(), tile % tiling.z.tiles());
  const int begin = args.planes.begin + column / tiling.y.tiles() * tiling.planes;
  const IndexRange owned{begin, min(begin + tiling.planes, args.planes.end)};
  const IndexRange fronts{owned.begin - Steps, owned.end + Steps - 1};
  const int cell = layout.cell(thread.site(0));

  Fetched<Real> ahead{};
  std::array<PlaneFacts<Real>, 2> facts_ahead{};
  const auto fetch = [&](int i) {
    if (!thread.needed()) return;
    ahead.h = load_field<P>(layout, kMagnetic, args.from.record(layout, i) + cell);
    ahead.next_e = load_field<P>(layout, kElectric, args.from.record(layout, i + 1) + cell);
    YEE_UNROLL
    for (int f = 0; f < 2; ++f) {
      const Update<Real>& update = args.updates[f];
      facts_ahead[f] = {update.medium.segment(layout, thread.site(i)), update.axes[0].scale[i]};
    }
  };
  const std::array scales{scales_at<P>(args.updates[kElectric], thread.site(begin)),
                          scales_at<P>(args.updates[kMagnetic], thread.site(begin))};

  std::array<Triple, Steps> waiting_e{};   // E(i) before each step
  std::array<Triple, Steps> previous_h{};  // H(i − 1) after each step
  std::array<std::array<PlaneFacts<Real>, 2>, Steps> facts{};
  std::array<std::array<CarriedMemory<Real>, 2>, Steps> carried;  // by plane, round and round
  waiting_e[0] = load_field<P>(layout, kElectric, args.from.record(layout, fronts.begin) + cell);
  fetch(fronts.begin);

  for (int front = fronts.begin; front < fronts.end; ++front) {
    Triple h = ahead.h;
    Triple next_e = ahead.next_e;
    YEE_UNROLL
    for (int s = Steps - 1; s >= 0; --s) facts[s] = s == 0 ? facts_ahead : facts[s - 1];
    if (front + 1 < fronts.end) fetch(front + 1);

    YEE_UNROLL
    for (int s = 0; s < Steps; ++s) {
      const int i = front - s;
      const int first_needed = fronts.begin + s;
      const bool owner = thread.owns() && owned.contains(i);
      const auto half_step = [&]<Field F>(const Triple& driver, const Triple& beside, bool wanted,
                                          Triple& field) {
        const Neighbours<P> neighbours = thread.template trade<F>(exchanges[F], driver, beside);
        if (!wanted || !thread.needed()) return;
        const Visit<P> visit{thread.site(i),
                             facts[s][F].segment,
                             {P::fill(facts[s][F].scale), scales[F][1], scales[F][2]},
                             args.step + s,
                             owner};
        SweepMemory<Real> memory{{args.from.plane(layout, i), args.to.plane(layout, i)},
                                 &carried[i % Steps][F],
                                 s == 0,
                                 s == Steps - 1,
                                 owner};
        advance<F>(layout, args.updates[F], visit, driver, neighbours, memory, field);
        if (s == Steps - 1 && owner)
          store_field(layout, F, args.to.record(layout, i) + cell, field);
      };
      Triple e = waiting_e[s];
      half_step.template operator()<kMagnetic>(e, next_e, i >= first_needed, h);
      half_step.template operator()<kElectric>(h, previous_h[s], i > first_needed, e);

      // The next step takes plane i − 1, for which it needs H(i − 1) and E(i).
      waiting_e[s] = next_e;
      next_e = e;
      const Triple new_h = h;
      h = previous_h[s];
      previous_h[s] = new_h;
    }
  }
}

}  // namespace

template <class Real>
void start(const SweepArgs<Real>& args, cudaStream_t stream) {
  static_assert(kMaxStepsPerSweep == 2);
  const Tiling& tiling = args.tiling;
  const auto kernel = args.steps == 1 ? fused_sweep<1, Real> : fused_sweep<2, Real>;
  const int tiles =
      tiling.y.tiles() * tiling.z.tiles() * divide_up(args.planes.size(), tiling.planes);
  kernel<<<tiles, tiling.threads(), 0, stream>>>(args);
}

template void start(const SweepArgs<float>&, cudaStream_t);
template void start(const SweepArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
