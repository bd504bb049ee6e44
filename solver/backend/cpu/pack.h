#pragma once

#ifdef __FMA__
#include <immintrin.h>
#endif

#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "kernels/portable.h"

namespace yeescope::cpu {

inline constexpr int kNarrowBytes = 32;  ///< Of AVX2.
inline constexpr int kWideBytes = 64;    ///< Of AVX-512.

#ifdef __FMA__
// Left to itself, GCC fills a wide pack lane by lane.
template <class Real, class Wide>
[[gnu::target("avx512f")]] inline void fill_wide(Real value, Wide& pack) {
  if constexpr (sizeof(Real) == 4) {
    pack.lanes = _mm512_set1_ps(value);
  } else {
    pack.lanes = _mm512_set1_pd(value);
  }
}
#endif

/// Consecutive cells, as one of the compiler's vectors.
template <class Real, int Bytes = kNarrowBytes>
struct Pack {
  static constexpr int kWidth = Bytes / sizeof(Real);
  using Integer = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;
  // NOLINTBEGIN(modernize-use-using): GCC drops the attribute from an alias of a dependent type.
  typedef Real Lanes __attribute__((vector_size(Bytes), aligned(kNarrowBytes)));
  typedef Real UnalignedLanes __attribute__((vector_size(Bytes), aligned(sizeof(Real))));
  typedef Integer Indices __attribute__((vector_size(Bytes)));
  // NOLINTEND(modernize-use-using)

  Lanes lanes;

  YEE_HOST_DEVICE static Pack load(const Real* from) {
    return {*reinterpret_cast<const Lanes*>(from)};
  }
  YEE_HOST_DEVICE void store(Real* to) const { *reinterpret_cast<Lanes*>(to) = lanes; }
  YEE_HOST_DEVICE static Pack load_unaligned(const Real* from) {
    return {*reinterpret_cast<const UnalignedLanes*>(from)};
  }
  YEE_HOST_DEVICE static Pack fill(Real value) {
    if constexpr (Bytes == kWideBytes) {
      Pack filled;
      fill_wide(value, filled);
      return filled;
    } else {
      return {value - Lanes{}};
    }
  }

  [[nodiscard]] YEE_HOST_DEVICE Real lane(int n) const {
    const Lanes copy = lanes;  // indexing would otherwise pin the pack itself in memory
    return copy[n];
  }
  [[nodiscard]] YEE_HOST_DEVICE Pack with_lane(int n, Real value) const {
    return with_lane(n, fill(value), kEachLane);
  }
  /// Each lane takes the value of the one below it, and the first takes `before`.
  [[nodiscard]] YEE_HOST_DEVICE Pack shifted_up(Real before) const {
    return fill(before).template window<kWidth - 1>(*this, kEachLane);
  }
  [[nodiscard]] YEE_HOST_DEVICE Pack shifted_down(Real after) const {
    return window<1>(fill(after), kEachLane);
  }

  YEE_HOST_DEVICE Pack operator+(const Pack& b) const { return {lanes + b.lanes}; }
  YEE_HOST_DEVICE Pack operator-(const Pack& b) const { return {lanes - b.lanes}; }
  YEE_HOST_DEVICE Pack operator*(const Pack& b) const { return {lanes * b.lanes}; }
  YEE_HOST_DEVICE Pack operator/(const Pack& b) const { return {lanes / b.lanes}; }

 private:
  static constexpr std::make_integer_sequence<int, kWidth> kEachLane{};

  template <int... N>
  [[nodiscard]] YEE_HOST_DEVICE Pack with_lane(int n, const Pack& values,
                                               std::integer_sequence<int, N...> /*lanes*/) const {
    return {Indices{N...} == n ? values.lanes : lanes};
  }
  /// Its own lanes from `First` on, and then those of `next`.
  template <int First, int... N>
  [[nodiscard]] YEE_HOST_DEVICE Pack window(const Pack& next,
                                            std::integer_sequence<int, N...> /*lanes*/) const {
    return {__builtin_shufflevector(lanes, next.lanes, (First + N)...)};
  }
};

template <class Real>
YEE_HOST_DEVICE Pack<Real> fma(const Pack<Real>& a, const Pack<Real>& b, const Pack<Real>& c) {
#ifdef __FMA__
  if constexpr (sizeof(Real) == 4) {
    return {_mm256_fmadd_ps(a.lanes, b.lanes, c.lanes)};
  } else {
    return {_mm256_fmadd_pd(a.lanes, b.lanes, c.lanes)};
  }
#else
  Pack<Real> sum{};
  for (int n = 0; n < Pack<Real>::kWidth; ++n) {
    sum.lanes[n] = std::fma(a.lanes[n], b.lanes[n], c.lanes[n]);
  }
  return sum;
#endif
}

#ifdef __FMA__
template <class Real>
[[gnu::target("avx512f")]] inline Pack<Real, kWideBytes> fma(const Pack<Real, kWideBytes>& a,
                                                             const Pack<Real, kWideBytes>& b,
                                                             const Pack<Real, kWideBytes>& c) {
  if constexpr (sizeof(Real) == 4) {
    return {_mm512_fmadd_ps(a.lanes, b.lanes, c.lanes)};
  } else {
    return {_mm512_fmadd_pd(a.lanes, b.lanes, c.lanes)};
  }
}
#endif

template <class Real>
YEE_HOST_DEVICE Pack<Real> sqrt(const Pack<Real>& a) {
  Pack<Real> root{};
  for (int n = 0; n < Pack<Real>::kWidth; ++n) root.lanes[n] = std::sqrt(a.lanes[n]);
  return root;
}

}  // namespace yeescope::cpu
