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

// Takes `rows` of a plane, which may overhang the axis at either end, and then wrap round it.
template <Field F, class Real>
void advance_rows(const SweepArgs<Real>& args, const PlaneOperands<Real>& planes, Strip strip,
                  IndexRange rows, const Real* ahead) {
  const int count = args.layout.rows;
  for (const int turn : {count, 0, -count}) {
    strip.rows = {std::max(0, rows.begin + turn), std::min(count, rows.end + turn)};
    if (!strip.rows.empty()) advance_strip<F>(args.layout, args.updates[F], planes, strip, ahead);
  }
}

// What a half step of plane `i` brings into the cache. Else the first half step of a sweep would
// wait for memory, and the others leave it idle.
template <class Real>
const Real* record_ahead(const SweepArgs<Real>& args, IndexRange owned, int step, Field field,
                         int i) {
  const int next = step == 0 && field == kElectric ? i + 2 : i + 1;
  if (next >= owned.end) return nullptr;
  return (step == 0 ? args.from : args.to).record(args.layout, next);
}

// Marches a band of rows through `owned`, each step of the sweep one plane behind the step before
// it. Rows beside the band that its later half steps need are taken again, to the same bits.
template <class Real>
void march(const SweepArgs<Real>& args, IndexRange owned, IndexRange band,
           DeviceView<Real> scratch) {
  const Layout& layout = args.layout;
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
      const auto ahead = [&](Field field) {
        return i == first_needed ? nullptr : record_ahead(args, owned, s, field, i);
      };
      const Strip strip{i, {}, args.step + s, owned.contains(i)};
      const int later = args.steps - 1 - s;
      IndexRange rows{band.begin - later, band.end + later};
      if (rows.size() >= layout.rows) rows = {0, layout.rows};
      advance_rows<kMagnetic>(args, {from, to, from.record, after(s, i + 1).record}, strip,
                              {rows.begin - 1, rows.end}, ahead(kMagnetic));
      if (i == first_needed) continue;
      advance_rows<kElectric>(args, {from, to, to.record, after(s + 1, i - 1).record}, strip, rows,
                              ahead(kElectric));
    }
  }
}

template <class Real>
void run_kernel(const SweepArgs<Real>& args, int threads) {
  // The six or so planes of a band that a march has in hand stay in a core's own cache.
  constexpr std::size_t kBandBytes = 80 << 10;
  constexpr int kFewestRows = 12;
  const Layout& layout = args.layout;
  const auto fitting = static_cast<int>(kBandBytes / (6 * sizeof(Real) * layout.pitch));
  const int bands = divide_up(layout.rows, std::max(kFewestRows, fitting));
  const Index scratch = sweep_scratch(layout, args.steps);
  const int first = args.planes.begin;
  share_out(args.planes.size(), layout.area, threads, [&](Index begin, Index end, int thread) {
    for (int band = 0; band < bands; ++band) {
      march(args, {first + static_cast<int>(begin), first + static_cast<int>(end)},
            {band * layout.rows / bands, (band + 1) * layout.rows / bands},
            args.scratch.part(thread * scratch, scratch));
    }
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

template <class Args>
  requires requires(const Args& args) { correlate(args, 0); }
void run_kernel(const Args& args, int threads) {
  share_out(args.sums.size(), args.forward.size() / args.sums.size(), threads,
            [&](Index begin, Index end, int /*thread*/) {
              for (Index n = begin; n < end; ++n) correlate(args, n);
            });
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
