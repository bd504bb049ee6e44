#include <array>

#include "backend/cuda/kernels.h"
#include "backend/cuda/memory_hints.cuh"
#include "backend/cuda/runtime.h"
#include "backend/cuda/sweep_memory.cuh"
#include "backend/cuda/tile_thread.cuh"

namespace yeescope::cuda {
namespace {

/// Whether a tile knows that it is clear of the absorbing layers, and can leave their code out.
enum class Absorbing : std::uint8_t { maybe, never };

// For each of `Steps` steps, and each plane i in turn (see advance.h):
//   H'(i) from E(i) and E(i + 1),   E'(i) from H'(i) and H'(i − 1)
// A tile marches along x with these planes on chip, each step one plane behind the step before. It
// reads and writes each value once, and recomputes a halo that tiles would else share. What it
// computes of its outermost places and first planes is wrong, and reaches nothing that it owns.
template <int Steps, Absorbing Layered, Dispersive Poles, class Real>
class March {
 public:
  __device__ March(const SweepArgs<Real>& args, const TileThread<Real>& thread, IndexRange owned,
                   const Berths<Steps, Real>& berths = {})
      : args_(args),
        layout_(args.layout),
        thread_(thread),
        berths_(berths),
        owned_(owned),
        fronts_{owned.begin - Steps, owned.end + Steps - 1},
        scales_{scales_at<P>(args.updates[kElectric], thread.site(owned.begin)),
                scales_at<P>(args.updates[kMagnetic], thread.site(owned.begin))} {}

  __device__ void run() const {
    const ShelfPlace<Real>& shelves = thread_.shelves();
    std::array<Triple, Steps> previous_h{};  // H(i − 1) after each step
    std::array<Segments, Steps> segments{};  // of each step's plane
    Segments next_segments = segments_at(fronts_.begin);
    CarriedMemory<Steps, Real> carried;
    shelves.fetch(fronts_.begin & 1, layout_, kElectric, stored(fronts_.begin));
    fetch_fields(fronts_.begin);
    fetch_memory(kMagnetic, fronts_.begin);
    fetch_memory(kElectric, fronts_.begin);
    await_fetches();
    __syncthreads();

    for (int front = fronts_.begin; front < fronts_.end; ++front) {
      if constexpr (Steps > 1) segments[1] = segments[0];
      segments[0] = next_segments;
      next_segments = segments_at(front + 1);
      await_fetches<kPending>();
      Triple h = shelves.take(kStoredH);
      Triple next_e = shelves.take(~front & 1);

      YEE_UNROLL
      for (int s = 0; s < Steps; ++s) {
        const int e_shelf = s == 0 ? front & 1 : kLaterE + s;
        const int h_shelf = kNewH + ((front * Steps + s) & 1);
        Triple e = shelves.take(e_shelf);
        half_step<kMagnetic>(front, s, segments[s][kMagnetic], e_shelf, e, next_e, carried, h);
        shelves.put(h_shelf, h);
        __syncthreads();  // The new H is on show, and the shelf of E is free.
        if (s > 0) {
          shelves.put(e_shelf, next_e);
        } else {
          fetch_fields(front + 1);
          if constexpr (kPending > 0) await_fetches<Steps == 1 ? 2 : 1>();
        }
        // A halo has no poles of E.
        const bool bare = Poles == Dispersive::maybe && front == fronts_.begin;
        half_step<kElectric>(front, s, bare ? Segment{} : segments[s][kElectric], h_shelf, h,
                             previous_h[s], carried, e);

        // The next step takes plane i − 1, for which it needs H(i − 1) and E(i).
        next_e = e;
        const Triple new_h = h;
        h = previous_h[s];
        previous_h[s] = new_h;
      }
    }
  }

 private:
  using P = Pack<Real>;
  using Triple = std::array<P, 3>;
  using Segments = std::array<Segment, 2>;

  /// A plane can start while the last group of fetches, the CPML memory of its E, is on its way.
  static constexpr int kPending = Layered == Absorbing::maybe ? 1 : 0;

  [[nodiscard]] __device__ const Real* stored(int i) const {
    return args_.from.record(layout_, i) + layout_.cell(thread_.site(i));
  }

  [[nodiscard]] __device__ Segments segments_at(int i) const {
    return {args_.updates[kElectric].medium.segment(layout_, thread_.site(i)),
            args_.updates[kMagnetic].medium.segment(layout_, thread_.site(i))};
  }

  template <Field F>
  [[nodiscard]] __device__ Visit<P> visit_of(int i, int s, Segment segment) const {
    const Update<Real>& update = args_.updates[F];
    const Site site = thread_.site(i);
    // Poles need the registers that would hold the scales from plane to plane.
    return {Poles == Dispersive::maybe
                ? scales_at<P>(update, site)
                : Triple{along<P>(0, update.axes[0].scale, site), scales_[F][1], scales_[F][2]},
            site,
            segment,
            args_.step + s,
            thread_.owns() && owned_.contains(i),
            Layered == Absorbing::maybe ? layers_at(layout_, site) : std::array<bool, 3>{}};
  }

  template <Field F>
  __device__ void half_step(int front, int s, Segment segment, int shelf, const Triple& driver,
                            const Triple& beside, CarriedMemory<Steps, Real>& carried,
                            Triple& field) const {
    const int i = max(front - s, fronts_.begin);
    const Visit<P> visit = visit_of<F>(i, s, segment);
    SweepMemory<Steps, F, Real> memory{args_, berths_,    carried, i, (front - s) & (Steps - 1),
                                       s,     visit.owner};
    advance<F, Poles>(layout_, args_.updates[F], visit, driver,
                      thread_.template neighbours<F>(shelf, driver, beside), memory, field);
    if (s < Steps - 1) return;
    fetch_memory(F, front + 1);  // into the berths that this plane has left
    if (!visit.owner) return;
    Real* to = args_.to.record(layout_, i) + layout_.cell(visit.site);
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) store_streaming(to + layout_.component(F, c), field[c]);
  }

  // Asks for what the first step will read at a plane, so that nothing is waited for in turn.
  __device__ void fetch_fields(int front) const {
    if (front < fronts_.end) {
      const Real* cell = stored(front);
      thread_.shelves().fetch(kStoredH, layout_, kMagnetic, cell);
      thread_.shelves().fetch(~front & 1, layout_, kElectric, cell + layout_.record);
    }
    group_fetches();
  }

  __device__ void fetch_memory(Field field, int front) const {
    if constexpr (Layered == Absorbing::maybe) {
      if (front < fronts_.end) berths_.fetch(args_, field, thread_.site(front));
      group_fetches();
    }
  }

  const SweepArgs<Real>& args_;
  const Layout& layout_;
  const TileThread<Real>& thread_;
  Berths<Steps, Real> berths_;
  IndexRange owned_;
  IndexRange fronts_;  // the planes that the first step takes
  std::array<Triple, 2> scales_;
};

/// Which tiles a launch advances. Those with poles have a kernel of their own, since its want of
/// registers would slow the others too.
enum class Tiles : std::uint8_t { all, without_poles, with_poles };

template <class Real>
__device__ bool near_poles(const SweepArgs<Real>& args, const Site& site, IndexRange owned) {
  const auto meets = [&](const std::array<IndexRange, 3>& bounds) {
    return bounds[0].meets({owned.begin - 1, owned.end}) && bounds[1].contains(site[1]) &&
           bounds[2].contains(site[2]);
  };
  return meets(args.updates[kElectric].poles.bounds) || meets(args.updates[kMagnetic].poles.bounds);
}

template <int Steps, Tiles Which, class Real>
__global__ void __launch_bounds__(kMaxTileThreads, 1)
    fused_sweep(const __grid_constant__ SweepArgs<Real> args) {
  const Tiling& tiling = args.tiling;
  const auto tile = static_cast<int>(blockIdx.x);
  const int column = tile / tiling.z.tiles();
  const TileThread<Real> thread(args.layout, tiling, Steps, column % tiling.y.tiles(),
                                tile % tiling.z.tiles());
  // The last march goes first, since the x layers make it slow, and it would hold up the end.
  const int marches = divide_up(args.planes.size(), tiling.planes);
  const int march = (column / tiling.y.tiles() + marches - 1) % marches;
  const int begin = args.planes.begin + march * tiling.planes;
  const IndexRange owned{begin, min(begin + tiling.planes, args.planes.end)};

  const auto& layers = args.layout.layers;
  const Site site = thread.site(begin);
  if constexpr (Which != Tiles::all) {
    const bool has_poles = __syncthreads_or(static_cast<int>(near_poles(args, site, owned))) != 0;
    if (has_poles != (Which == Tiles::with_poles)) return;
  }
  constexpr auto kPoles = Which == Tiles::with_poles ? Dispersive::maybe : Dispersive::never;
  const bool in_layers = layers[0].meets({owned.begin - Steps, owned.end + Steps}) ||
                         layers[1].contains(site[1]) || layers[2].contains(site[2]);
  int* dealt = reinterpret_cast<int*>(ShelfPlace<Real>(0, Steps).at(kNewH, 0));  // not yet in use
  if (threadIdx.x == 0) *dealt = 0;
  if (__syncthreads_or(static_cast<int>(in_layers)) != 0) {
    March<Steps, Absorbing::maybe, kPoles, Real>(args, thread, owned, {args, site, dealt}).run();
  } else {
    March<Steps, Absorbing::never, kPoles, Real>(args, thread, owned).run();
  }
}

}  // namespace

template <class Real>
void start(const SweepArgs<Real>& args, cudaStream_t stream) {
  static_assert(kMaxStepsPerSweep == 2);
  const Tiling& tiling = args.tiling;
  const int tiles =
      tiling.y.tiles() * tiling.z.tiles() * divide_up(args.planes.size(), tiling.planes);
  const int bytes = tiling.shared_bytes(args.steps);
  const auto launch = [&](auto kernel) {
    allow_all_shared_memory(reinterpret_cast<const void*>(kernel));
    kernel<<<tiles, tiling.threads(), bytes, stream>>>(args);
  };
  if (args.updates[kElectric].dispersive() || args.updates[kMagnetic].dispersive()) {
    // The plan holds poles to one step a sweep.
    launch(fused_sweep<1, Tiles::with_poles, Real>);
    launch(fused_sweep<1, Tiles::without_poles, Real>);
  } else {
    launch(args.steps == 1 ? fused_sweep<1, Tiles::all, Real> : fused_sweep<2, Tiles::all, Real>);
  }
}

template void start(const SweepArgs<float>&, cudaStream_t);
template void start(const SweepArgs<double>&, cudaStream_t);

}  // namespace yeescope::cuda
