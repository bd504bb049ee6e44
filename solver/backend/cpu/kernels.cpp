#include "backend/cpu/kernels.h"

#include "backend/cpu/pack.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/strips.h"

namespace yeescope::cpu {
namespace {

template <Field F, class Real>
void half_step(const HalfStepArgs<Real>& args, int threads) {
  const Layout& layout = args.layout;
  const Index rows = Index{args.planes.size()} * layout.rows;
  share_out(rows, layout.pitch, threads, [&](Index row, Index end, int /*thread*/) {
    while (row < end) {
      const int i = args.planes.begin + static_cast<int>(row / layout.rows);
      const auto first = static_cast<int>(row % layout.rows);
      const auto count = static_cast<int>(std::min<Index>(layout.rows - first, end - row));
      advance_strip<F>(layout, args.update, in_place<F>(layout, args.state, i),
                       {i, {first, first + count}, args.step});
      row += count;
    }
  });
}

template <class Real>
void run_kernel(const HalfStepArgs<Real>& args, int threads) {
  if (args.field == kMagnetic) {
    half_step<kMagnetic>(args, threads);
  } else {
    half_step<kElectric>(args, threads);
  }
}

// Marches through `owned`, each step of the sweep one plane behind the step before it.
template <class Real>
void march(const SweepArgs<Real>& args, IndexRange owned, DeviceView<Real> scratch) {
  const Layout& layout = args.layout;
  // E follows H through a plane in blocks of rows that stay in the core's own cache.
  constexpr int kBlockCells = 2048;
  const int block = divide_up(kBlockCells, layout.pitch);
  const auto after = [&](int steps, int i) -> Plane<Real> {
    if (steps == 0) return args.from.plane(layout, i);
    if (steps == args.steps && owned.contains(i)) return args.to.plane(layout, i);
    Real* record = &scratch[(2 * (steps - 1) + i % 2) * (sweep_scratch(layout, 1) / 2)];
    return {record, record + layout.record};
  };
  for (int front = owned.begin - args.steps; front < owned.end + args.steps - 1; ++front) {
    for (int s = 0; s < args.steps; ++s) {
      const int i = front - s;
      const int first_needed = owned.begin - args.steps + s;
      if (i < first_needed) break;
      const Plane<Real> from = after(s, i);
      const Plane<Real> to = after(s + 1, i);
      const PlaneOperands<Real> for_h{from, to, from.record, after(s, i + 1).record};
      Strip strip{i, {0, layout.rows}, args.step + s, owned.contains(i)};
      if (i == first_needed) {
        advance_strip<kMagnetic>(layout, args.updates[kMagnetic], for_h, strip);
        continue;
      }
      // Else the first half step would wait for memory, and the others leave it idle.
      const auto ahead = [&](Field field) -> const Real* {
        const int next = s == 0 && field == kElectric ? i + 2 : i + 1;
        if (next >= owned.end) return nullptr;
        return (s == 0 ? args.from : args.to).record(layout, next);
      };
      const PlaneOperands<Real> for_e{from, to, to.record, after(s + 1, i - 1).record};
      // E of the first row needs H of the last, which is therefore taken twice.
      strip.rows = {layout.rows - 1, layout.rows};
      if (layout.rows > block) {
        advance_strip<kMagnetic>(layout, args.updates[kMagnetic], for_h, strip);
      }
      for (int j = 0; j < layout.rows; j += block) {
        strip.rows = {j, std::min(j + block, layout.rows)};
        advance_strip<kMagnetic>(layout, args.updates[kMagnetic], for_h, strip, ahead(kMagnetic));
        advance_strip<kElectric>(layout, args.updates[kElectric], for_e, strip, ahead(kElectric));
      }
    }
  }
}

template <class Real>
void run_kernel(const SweepArgs<Real>& args, int threads) {
  const Index scratch = sweep_scratch(args.layout, args.steps);
  const int first = args.planes.begin;
  share_out(args.planes.size(), args.layout.area, threads, [&](Index begin, Index end, int thread) {
    march(args, {first + static_cast<int>(begin), first + static_cast<int>(end)},
          args.scratch.part(thread * scratch, scratch));
  });
}

template <class Real>
void run_kernel(const SeamStepArgs<Real>& args, int threads) {
  const Index cost = Index{args.rows} * args.cells;
  share_out(args.planes.size(), cost, threads, [&](Index begin, Index end, int /*thread*/) {
    for (Index n = begin; n < end; ++n) {
      const int i = args.planes.begin + static_cast<int>(n);
      advance_strip<kElectric>(args.layout, args.update,
                               between_copies(args.layout, args.from, args.to, i),
                               {i, {0, args.rows}, args.step, true, args.cells});
    }
  });
}

template <class Args>
  requires requires(const Args& args) { cross_seam(args, 0); }
void run_kernel(const Args& args, int threads) {
  share_out(args.count(), 1, threads, [&](Index begin, Index end, int /*thread*/) {
    for (Index n = begin; n < end; ++n) cross_seam(args, n);
  });
}

template <class Real>
void run_kernel(const CoupledArgs<Real>& args, int threads) {
  share_out(args.segments.size(), kSegmentCells, threads,
            [&](Index begin, Index end, int /*thread*/) {
              for (Index n = begin; n < end; ++n) {
                for (int k = 0; k < kSegmentCells; k += Pack<Real>::kWidth) {
                  couple<Pack<Real>>(args, n, k);
                }
              }
            });
}

template <class Real>
void run_kernel(const DenseArgs<Real>& args, int threads) {
  share_out(args.terms.size(), 4, threads, [&](Index begin, Index end, int /*thread*/) {
    for (Index n = begin; n < end; ++n) evaluate(args, n);
  });
}

template <class Real>
void run_kernel(const LumpedArgs<Real>& args, int threads) {
  for (int pass = 0; pass < args.passes; ++pass) {
    const Index first = args.starts[pass];
    share_out(args.starts[pass + 1] - first, 4, threads,
              [&](Index begin, Index end, int /*thread*/) {
                for (Index n = begin; n < end; ++n) take_row(args, first + n);
              });
  }
}

template <class Real>
void run_kernel(const SampleArgs<Real>& args, int threads) {
  for (Index n = 0; n < args.patches.views.size(); ++n) {
    const PatchView& patch = args.patches.views[n];
    share_out(patch.points(), 4, threads, [&](Index begin, Index end, int /*thread*/) {
      for (Index p = begin; p < end; ++p) {
        args.values[patch.first + p] = sample(args.patches, patch, p);
      }
    });
  }
}

template <class Real>
void run_kernel(const SpectrumArgs<Real>& args, int threads) {
  constexpr Index kBlock = 256;
  const Index frequencies = args.phases.size() / 2;
  for (Index n = 0; n < args.patches.views.size(); ++n) {
    const PatchView& patch = args.patches.views[n];
    share_out(patch.points(), 4 + frequencies, threads,
              [&](Index begin, Index end, int /*thread*/) {
                // Blocks of points keep the sums of each frequency in runs that vectorise.
                std::array<Real, kBlock> values{};
                for (Index first = begin; first < end; first += kBlock) {
                  const Index count = std::min(kBlock, end - first);
                  for (Index p = 0; p < count; ++p) {
                    values[p] = sample(args.patches, patch, first + p);
                  }
                  for (Index f = 0; f < frequencies; ++f) {
                    for (Index p = 0; p < count; ++p) {
                      accumulate(args, patch, f, first + p, values[p]);
                    }
                  }
                }
              });
  }
}

template <class Real>
void run_kernel(const EnergyArgs<Real>& args, int threads) {
  const Layout& layout = args.layout;
  share_out(args.planes.size(), layout.area, threads, [&](Index begin, Index end, int /*thread*/) {
    for (Index n = begin; n < end; ++n) {
      double sum = 0;
      for (int j = 0; j < layout.rows; ++j) {
        for (int k = 0; k < layout.depth; k += Pack<Real>::kWidth) {
          sum += pack_energy<Pack<Real>>(args, {args.planes.begin + static_cast<int>(n), j, k});
        }
      }
      args.sums[n] = sum;
    }
  });
}

}  // namespace

void run(const Launch& kernel, int threads) {
  std::visit([threads](const auto& args) { run_kernel(args, threads); }, kernel);
}

}  // namespace yeescope::cpu
