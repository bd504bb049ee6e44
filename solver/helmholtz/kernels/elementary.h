// exp(ikr) and exp(−kr) without branches or tables, so that one form serves a GPU's thread and a
// CPU's vector. In float32 they also keep the phase true over many turns, as a GPU's own do not.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

#include "kernels/portable.h"

namespace yeescope::helmholtz {

/// What a value type is made of. A backend that has vectors adds them.
template <class V>
struct Lanes {
  using Real = V;
  using Bits = std::conditional_t<sizeof(V) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int kCount = 1;

  YEE_HOST_DEVICE static V fused(V a, V b, V c) { return std::fma(a, b, c); }

  /// It may be a little off.
  YEE_HOST_DEVICE static V inverse_root(V x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(V) == 4) {
      asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
      return x;
    } else {
      return rsqrt(x);
    }
#else
    return 1 / std::sqrt(x);
#endif
  }
};

template <class V>
using RealOf = Lanes<V>::Real;

template <class V>
YEE_HOST_DEVICE V spread(double value) {
  return static_cast<RealOf<V>>(value) - V{};
}

/// a b + c. Nothing else is fused, or two copies of one loop could give different bits.
template <class V>
YEE_HOST_DEVICE V mul_add(V a, V b, V c) {
#if defined(__CUDA_ARCH__) || defined(__FMA__)
  return Lanes<V>::fused(a, b, c);
#else
  return a * b + c;
#endif
}

template <class V>
struct Pair {
  V re{};
  V im{};
};

template <class V>
YEE_HOST_DEVICE Pair<V> mul_add(const Pair<V>& a, const Pair<V>& b, const Pair<V>& c) {
  return {mul_add(a.re, b.re, mul_add(-a.im, b.im, c.re)),
          mul_add(a.re, b.im, mul_add(a.im, b.re, c.im))};
}

template <class V>
YEE_HOST_DEVICE Pair<V> mul_add(V a, const Pair<V>& b, const Pair<V>& c) {
  return {mul_add(a, b.re, c.re), mul_add(a, b.im, c.im)};
}

/// (−1)^n rate^power / power!
constexpr double taylor_term(int n, int power, double rate) {
  double term = n % 2 == 0 ? 1 : -1;
  for (int k = 1; k <= power; ++k) term *= rate / k;
  return term;
}

enum class Series : std::uint8_t { cosine, sine, halving };

// Taylor's terms, once rounded to float32, would make every wave 5e-8 too strong. These are fitted
// by least squares for |x| ≤ ½, each after those before it were rounded.
inline constexpr std::array kShortCosine{1.0F,      -4.934802F,  4.0587063F,
                                         -1.33518F, 0.23479436F, -0.024172619F};
// NOLINTNEXTLINE(modernize-use-std-numbers): the first is not π.
inline constexpr std::array kShortSine{3.1415925F, -5.167704F, 2.5499995F, -0.5978982F,
                                       0.07698448F};

/// The series of cos πx and of sin πx over x, both in x², and of 2^−x in x.
template <Series Of, class Real>
constexpr auto terms_of() {
  if constexpr (sizeof(Real) == 4 && Of == Series::cosine) {
    return kShortCosine;
  } else if constexpr (sizeof(Real) == 4 && Of == Series::sine) {
    return kShortSine;
  } else {
    constexpr int kHalvingTerms = sizeof(Real) == 4 ? 8 : 14;
    std::array<double, Of == Series::halving ? kHalvingTerms : 11> terms{};
    for (int n = 0; n < std::ssize(terms); ++n) {
      terms[n] = Of == Series::halving
                     ? taylor_term(n, n, std::numbers::ln2)
                     : taylor_term(n, 2 * n + (Of == Series::sine ? 1 : 0), std::numbers::pi);
    }
    return terms;
  }
}

template <Series Of, std::size_t N = 0, class V>
YEE_HOST_DEVICE V horner(V x) {
  constexpr double kTerm = terms_of<Of, RealOf<V>>()[N];
  constexpr bool kLast = N + 1 == terms_of<Of, RealOf<V>>().size();
  if constexpr (kLast) {
    return spread<V>(kTerm);
  } else {
    return mul_add(horner<Of, N + 1>(x), x, spread<V>(kTerm));
  }
}

/// Adding it rounds to a whole number, which is then in the last bits of the sum.
template <class Real>
inline constexpr double kRounder = 1.5 * double(1ULL << (std::numeric_limits<Real>::digits - 1));

/// exp(2πi r turns). `turns` is the sum of its two parts, since one alone would round k.
template <class V>
YEE_HOST_DEVICE Pair<V> turned(V r, V turns, V rest) {
  const V rounder = spread<V>(kRounder<RealOf<V>>);
  const V whole = mul_add(r, turns, rounder) - rounder;
  const V part = mul_add(r, rest, mul_add(r, turns, -whole));
  const V cosine = horner<Series::cosine>(part * part);
  const V sine = part * horner<Series::sine>(part * part);
  return {mul_add(cosine, cosine, -sine * sine), (sine + sine) * cosine};
}

/// 2^−x, for x ≥ 0. It goes no lower than 2^−80, which is nothing beside the wave.
template <class V>
YEE_HOST_DEVICE V halved(V x) {
  using Real = RealOf<V>;
  using Bits = Lanes<V>::Bits;
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(V) == 4) {
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(-x));
    return x;
  }
#endif
  const V rounder = spread<V>(kRounder<Real>);
  x = x < spread<V>(80) ? x : spread<V>(80);
  const V shifted = x + rounder;
  const V near_one = horner<Series::halving>(x - (shifted - rounder));
  const Bits exponent = std::bit_cast<Bits>(shifted) << (std::numeric_limits<Real>::digits - 1);
  return std::bit_cast<V>(std::bit_cast<Bits>(near_one) - exponent);
}

}  // namespace yeescope::helmholtz
