#include <array>

#include "backend/cuda/kernels.h"
#include "backend/cuda/memory_hints.cuh"
#include "backend/cuda/runtime.h"
#include "backend/cuda/tile_thread.cuh"

namespace yeescope::cuda {
namespace {

/// The CPML memory of one pack and field, by axis and term.
template <class Real>
using CarriedMemory = std::array<std::array<Pack<Real>, 2>, 3>;

/// CPML memory within a sweep: the first step loads it, the last stores it, and between them it
/// waits in the thread's local memory.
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
      store_streaming(planes.to.memory(axis) + offset, value);
    }
  }
};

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
  __device__ March(const SweepArgs<Real>& args, const TileThread<Real>& thread, IndexRange owned)
      : args_(args),
        layout_(args.layout),
        thread_(thread),
        owned_(owned),
        fronts_{owned.begin - Steps, owned.end + Steps - 1},
        scales_{scales_at<P>(args.updates[kElectric], thread.site(owned.begin)),
                scales_at<P>(args.updates[kMagnetic], thread.site(owned.begin))} {}

  __device__ void run() const {
    const ShelfPlace<Real>& shelves = thread_.shelves();
    std::array<Triple, Steps> previous_h{};                         // H(i − 1) after each step
    std::array<std::array<CarriedMemory<Real>, 2>, Steps> carried;  // by plane, round and round
    shelves.fetch(fronts_.begin & 1, layout_, kElectric, stored(fronts_.begin));
    fetch_for(fronts_.begin);
    await_fetches();
    __syncthreads();

    for (int front = fronts_.begin; front < fronts_.end; ++front) {
      std::array<std::array<Visit<P>, 2>, Steps> visits;
      YEE_UNROLL
      for (int s = 0; s < Steps; ++s) {
        const int i = max(front - s, fronts_.begin);
        visits[s] = {visit<kElectric>(i, s), visit<kMagnetic>(i, s)};
      }
      await_fetches();
      Triple h = shelves.take(kStoredH);
      Triple next_e = shelves.take(~front & 1);

      YEE_UNROLL
      for (int s = 0; s < Steps; ++s) {
        const int e_shelf = s == 0 ? front & 1 : kLaterE + s;
        const int h_shelf = kNewH + ((front * Steps + s) & 1);
        auto& memory = carried[(front - s + Steps) % Steps];
        Triple e = shelves.take(e_shelf);
        half_step<kMagnetic>(s, visits[s][kMagnetic], e_shelf, e, next_e, memory, h);
        shelves.put(h_shelf, h);
        __syncthreads();  // The new H is on show, and the shelf of E is free.
        if (s > 0) {
          shelves.put(e_shelf, next_e);
        } else if (front + 1 < fronts_.end) {
          fetch_for(front + 1);
        }
        if constexpr (Poles == Dispersive::maybe) {
          visits[s][kElectric].scale = scales_at<P>(args_.updates[kElectric], thread_.site(front));
          if (front == fronts_.begin)
            visits[s][kElectric].segment = {};  // a halo has no poles of E
        }
        half_step<kElectric>(s, visits[s][kElectric], h_shelf, h, previous_h[s], memory, e);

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

  [[nodiscard]] __device__ const Real* stored(int i) const {
    return args_.from.record(layout_, i) + layout_.cell(thread_.site(i));
  }

  template <Field F>
  [[nodiscard]] __device__ Visit<P> visit(int i, int s) const {
    const Update<Real>& update = args_.updates[F];
    const Site site = thread_.site(i);
    // Poles need the registers that would hold the scales from plane to plane.
    return {Poles == Dispersive::maybe
                ? scales_at<P>(update, site)
                : Triple{along<P>(0, update.axes[0].scale, site), scales_[F][1], scales_[F][2]},
            site,
            update.medium.segment(layout_, site),
            args_.step + s,
            thread_.owns() && owned_.contains(i),
            Layered == Absorbing::maybe ? layers_at(layout_, site) : std::array<bool, 3>{}};
  }

  template <Field F>
  __device__ void half_step(int s, const Visit<P>& visit, int shelf, const Triple& driver,
                            const Triple& beside, std::array<CarriedMemory<Real>, 2>& carried,
                            Triple& field) const {
    const bool last = s == Steps - 1;
    const int i = visit.site[0];
    SweepMemory<Real> memory{{args_.from.plane(layout_, i), args_.to.plane(layout_, i)},
                             &carried[F],
                             s == 0,
                             last,
                             visit.owner};
    advance<F, Poles>(layout_, args_.updates[F], visit, driver,
                      thread_.template neighbours<F>(shelf, driver, beside), memory, field);
    if (!last || !visit.owner) return;
    Real* to = args_.to.record(layout_, i) + layout_.cell(visit.site);
    YEE_UNROLL
    for (int c = 0; c < 3; ++c) store_streaming(to + layout_.component(F, c), field[c]);
  }

  // Asks for all that the first step will read at a plane, so that nothing is waited for in turn.
  __device__ void fetch_for(int front) const {
    const Site site = thread_.site(front);
    const Real* cell = stored(front);
    thread_.shelves().fetch(kStoredH, layout_, kMagnetic, cell);
    thread_.shelves().fetch(~front & 1, layout_, kElectric, cell + layout_.record);
    if (args_.tiling.tune & 1) {
      YEE_UNROLL
      for (const Field field : {kElectric, kMagnetic}) {
        prefetch(args_.updates[field].medium.segments, layout_.segment_index(site));
      }
    }
    if ((args_.tiling.tune & 2) && front + 1 < fronts_.end) {
      YEE_UNROLL
      for (int c = 0; c < 3; ++c) {
        prefetch_to_l2(cell + layout_.record + layout_.component(kMagnetic, c));
        prefetch_to_l2(cell + 2 * layout_.record + layout_.component(kElectric, c));
      }
    }
    if (Layered == Absorbing::maybe && (args_.tiling.tune & 4)) prefetch_memory(site);
  }

  __device__ void prefetch_memory(const Site& site) const {
    YEE_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (!layout_.layers[a].contains(site[a])) continue;
      const Real* memory =
          args_.from.plane(layout_, site[0]).memory(a) + layout_.memory(kElectric, a, site);
      YEE_UNROLL
      for (int n = 0; n < 4; ++n) prefetch_to_l1(memory + n * layout_.memory_size(a));
    }
  }

  const SweepArgs<Real>& args_;
  const Layout& layout_;
  const TileThread<Real>& thread_;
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
  const int begin = args.planes.begin + column / tiling.y.tiles() * tiling.planes;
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
  if (__syncthreads_or(static_cast<int>(in_layers)) != 0) {
    March<Steps, Absorbing::maybe, kPoles, Real>(args, thread, owned).run();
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
  const int bytes = round_up(tiling.threads(), kWarpThreads) * shelf_bytes_per_thread(args.steps);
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
