#include "backend/cpu/strips.h"

#include <algorithm>
#include <cstdlib>

#include "backend/cpu/pack.h"

namespace yeescope::cpu {
namespace {

template <Field F, class Real>
[[gnu::noinline]] void advance_any_row(const Layout& layout, const Update<Real>& update,
                                       const PlaneOperands<Real> planes, const Strip strip, int j) {
  using P = Pack<Real>;
  for (int k = 0; k < std::min(layout.depth, strip.cells); k += P::kWidth) {
    advance_in_plane<F, Dispersive::maybe>(
        layout, update, planes,
        visit_at<P>(layout, update, {strip.plane, j, k}, strip.step, strip.owner));
  }
}

// A processor spends more on finding out what a pack holds than on its arithmetic. So each row is
// looked at once, and its packs go through a loop from which the compiler has dropped the rest.
template <Field F, class Real>
struct Rows {
  const Layout& layout;
  const Update<Real>& update;
  PlaneOperands<Real> planes;
  Strip strip;
  const Real* ahead;

  template <int Bytes>
  YEE_HOST_DEVICE void advance() const {
    using Wide = Pack<Real, Bytes>;
    const int depth = std::min(layout.depth, strip.cells);
    // Between the z layers. A pack that has materials must not straddle two segments.
    const auto whole_packs = [&](int alignment) -> IndexRange {
      const Layers& z = layout.layers[2];
      const int first = std::min(depth, round_up(z.low.end, alignment));
      const int end = std::max(first, z.high.empty() ? depth : std::min(depth, z.high.begin));
      return {first, end - (end - first) % Wide::kWidth};
    };
    const IndexRange filled_middle = whole_packs(Wide::kWidth);
    const IndexRange empty_middle = whole_packs(kAlignment);
    for (int j = strip.rows.begin; j < strip.rows.end; ++j) {
      const Segment any = all_segments(j);
      if (any.has_terms() || any.has_poles()) {
        advance_any_row<F>(layout, update, planes, strip, j);
        continue;
      }
      const auto layered = layers_at(layout, {strip.plane, j, 0});
      const IndexRange middle = any.entry() != 0 ? filled_middle : empty_middle;
      for (const IndexRange end : {IndexRange{0, middle.begin}, IndexRange{middle.end, depth}}) {
        take<Pack<Real>>(j, end, layered[0], layered[1], true, any.entry() != 0);
      }
      if (layered[0] || layered[1]) {
        take<Wide>(j, middle, layered[0], layered[1], false, any.entry() != 0);
      } else if (any.entry() != 0) {
        take<Wide>(j, middle, false, false, false, true);
      } else {
        take<Wide>(j, middle, false, false, false, false);
      }
    }
  }

  /// The bits that any of a row's segments has.
  [[nodiscard]] YEE_HOST_DEVICE Segment all_segments(int j) const {
    Segment any;
    for (int k = 0; k < layout.depth; k += kSegmentCells) {
      any.bits |= update.medium.segment(layout, {strip.plane, j, k}).bits;
    }
    return any;
  }

  YEE_HOST_DEVICE void prefetch_memory(int axis, const Site& site) const {
    const Real* first = ahead + layout.memory(F, axis, site);
    __builtin_prefetch(first, 0, 2);
    __builtin_prefetch(first + layout.memory_size(axis), 0, 2);
  }

  template <class P>
  YEE_HOST_DEVICE void take(int j, IndexRange cells, bool x_layers, bool y_layers,
                            bool maybe_z_layers, bool maybe_filled) const {
    auto scale = scales_at<P>(update, {strip.plane, j, 0});
    for (int k = cells.begin; k < cells.end; k += P::kWidth) {
      const Site site{strip.plane, j, k};
      for (int c = 0; c < 3 && ahead != nullptr; ++c) {
        __builtin_prefetch(ahead + layout.component(F, c) + layout.cell(site), 0, 2);
      }
      scale[2] = along<P>(2, update.axes[2].scale, site);
      const Segment segment{maybe_filled ? update.medium.segment(layout, site).entry() : 0};
      const bool z_layers = maybe_z_layers && layout.layers[2].contains(k);
      if (ahead != nullptr && y_layers) prefetch_memory(1, site);
      if (ahead != nullptr && z_layers) prefetch_memory(2, site);
      advance_in_plane<F, Dispersive::never>(
          layout, update, planes,
          Visit<P>{scale, site, segment, strip.step, strip.owner, {x_layers, y_layers, z_layers}});
    }
  }
};

template <Field F, class Real>
[[gnu::noinline]] void advance_narrow(const Layout& layout, const Update<Real>& update,
                                      const PlaneOperands<Real>& planes, const Strip& strip,
                                      const Real* ahead) {
  Rows<F, Real>{layout, update, planes, strip, ahead}.template advance<kNarrowBytes>();
}

#ifdef __FMA__
// Only this function may hold AVX-512, so all that it calls is inlined. Wider packs round alike.
template <Field F, class Real>
[[gnu::target("avx512f,avx512vl"), gnu::flatten]] void advance_wide(
    const Layout& layout, const Update<Real>& update, const PlaneOperands<Real>& planes,
    const Strip& strip, const Real* ahead) {
  Rows<F, Real>{layout, update, planes, strip, ahead}.template advance<kWideBytes>();
}

// NOLINTNEXTLINE(concurrency-mt-unsafe): it is read once, as the library is loaded.
const bool has_avx512 = std::getenv("YEESCOPE_NO_AVX512") == nullptr && [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx512vl") != 0;
}();
#endif

}  // namespace

template <Field F, class Real>
void advance_strip(const Layout& layout, const Update<Real>& update,
                   const PlaneOperands<Real>& planes, const Strip& strip, const Real* ahead) {
#ifdef __FMA__
  if (has_avx512) {
    advance_wide<F>(layout, update, planes, strip, ahead);
    return;
  }
#endif
  advance_narrow<F>(layout, update, planes, strip, ahead);
}

template void advance_strip<kElectric>(const Layout&, const Update<float>&,
                                       const PlaneOperands<float>&, const Strip&, const float*);
template void advance_strip<kElectric>(const Layout&, const Update<double>&,
                                       const PlaneOperands<double>&, const Strip&, const double*);
template void advance_strip<kMagnetic>(const Layout&, const Update<float>&,
                                       const PlaneOperands<float>&, const Strip&, const float*);
template void advance_strip<kMagnetic>(const Layout&, const Update<double>&,
                                       const PlaneOperands<double>&, const Strip&, const double*);

}  // namespace yeescope::cpu
