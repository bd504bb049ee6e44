// The kernels of the layer operators, less their common factor 1 / 4π. docs/rooms.md has the
// equation.
#pragma once

#include "helmholtz/kernels/elementary.h"

namespace yeescope::helmholtz {

/// With S* for the single layer at the wavenumber ik, and primes for ∂/∂n at the target:
enum class Sum : std::uint8_t {
  smoothing,  ///< μ = S*σ and ν = S*′σ
  equation,   ///< (S′ − ikβS) σ + i [(D′ − D*′ − ikβD) μ + S*′ν]
  potential,  ///< Sσ + i Dμ
};

template <class V>
struct Medium {
  V wavenumber{};
  V absorption{};  ///< kβ
  V turns{};       ///< k / 2π, as this and the next
  V turns_rest{};
  V halvings{};  ///< k / ln 2

  YEE_HOST_DEVICE static Medium of(double k, double admittance) {
    const double turns = k / (2 * std::numbers::pi);
    // A rest of less than the last bit would always be rounded away.
    const auto most = static_cast<RealOf<V>>(turns * (1 - 0x1p-18));
    return {spread<V>(k), spread<V>(k * admittance), spread<V>(most), spread<V>(turns - most),
            spread<V>(k / std::numbers::ln2)};
  }
};

/// At a node: σ, and then μ and ν once they are known.
template <class V>
struct Density {
  Pair<V> sigma;
  Pair<V> mu;
  Pair<V> nu;
};

/// What a node's density is multiplied by. Those of `equation` serve `smoothing` too.
template <class V>
struct alignas(sizeof(V) < 16 ? 16 : sizeof(V)) Weights {
  Pair<V> of_sigma;
  Pair<V> of_mu;
  V decaying{};        ///< S*
  V decaying_slope{};  ///< S*′
};

template <class V>
using Vector3 = std::array<V, 3>;

template <class V>
YEE_HOST_DEVICE V dot3(const Vector3<V>& a, const Vector3<V>& b) {
  return mul_add(a[0], b[0], mul_add(a[1], b[1], a[2] * b[2]));
}

// (ix − 1) exp(ix) + (x + 1) exp(−x) = Σ (n − 1) ((ix)ⁿ − (−x)ⁿ) / n!, from n = 2
YEE_HOST_DEVICE Pair<double> small_difference(double x) {
  Pair<double> sum;
  Pair<double> turn{0, 1};
  double term = x;
  for (int n = 2; n < 12; ++n) {
    term *= x / n;
    turn = {-turn.im, turn.re};
    sum = mul_add((n - 1) * term, {turn.re - (n % 2 == 0 ? 1 : -1), turn.im}, sum);
  }
  return sum;
}

// For d from the source to the target, x = kr, E = exp(ix), Y = exp(−x), and a and b for the
// target's and the source's normal times d:
//   S = E / r,   S′ = a (ix − 1) E / r³,   D = −b (ix − 1) E / r³,   and S* likewise with Y
//   D′ − D*′ = −n·n [(ix − 1) E + (x + 1) Y] / r³ − a b [(3 − 3ix − x²) E − (3 + 3x + x²) Y] / r⁵
// `Close` spares the first bracket its cancellation, where r may be very small.
template <Sum Of, bool Close, class V>
YEE_HOST_DEVICE Weights<V> green(const Medium<V>& medium, const Vector3<V>& d,
                                 const Vector3<V>& at_target, const Vector3<V>& at_source) {
  const V three = spread<V>(3);
  const V square = dot3(d, d);
  // A step of Newton's takes out the root's bias, which would not average out over the wall.
  const V root = Lanes<V>::inverse_root(square);
  const V rough = square * root;
  const V miss = spread<V>(0.5) * mul_add(-rough, root, spread<V>(1));
  const V r = mul_add(rough, miss, rough);
  const V over_r = mul_add(root, miss, root);
  const V over_r2 = over_r * over_r;
  const V over_r3 = over_r2 * over_r;
  const V x = medium.wavenumber * r;
  const V b = dot3(at_source, d) * over_r3;
  const Pair<V> wave = turned(r, medium.turns, medium.turns_rest);
  const Pair<V> slope{mul_add(-x, wave.im, -wave.re), mul_add(x, wave.re, -wave.im)};
  if constexpr (Of == Sum::potential) {
    return {{wave.re * over_r, wave.im * over_r}, {-b * slope.re, -b * slope.im}};
  } else {
    const V along = dot3(at_target, d);
    const V a = along * over_r3;
    const V decay = halved(r * medium.halvings);
    const V decay_slope = mul_add(x, decay, decay);
    Pair<V> first{slope.re + decay_slope, slope.im};
    if constexpr (Close) first = x < 0.1 ? small_difference(x) : first;
    const Pair<V> second{mul_add(-three, first.re, -x * x * (wave.re + decay)),
                         mul_add(-three, first.im, -x * x * wave.im)};
    const V of_first = -dot3(at_target, at_source) * over_r3;
    const V of_second = -along * b * over_r2;
    const V absorbed = medium.absorption * b;
    const V single = medium.absorption * over_r;
    return {mul_add(a, slope, {single * wave.im, -single * wave.re}),
            mul_add(of_first, first,
                    mul_add(of_second, second, {-absorbed * slope.im, absorbed * slope.re})),
            decay * over_r, -a * decay_slope};
  }
}

/// One sum, or for `smoothing`, two.
template <class V>
using Sums = std::array<Pair<V>, 2>;

template <Sum Of, class V>
YEE_HOST_DEVICE void add_term(const Weights<V>& weights, const Density<V>& density, Sums<V>& sums) {
  if constexpr (Of == Sum::smoothing) {
    sums[0] = mul_add(weights.decaying, density.sigma, sums[0]);
    sums[1] = mul_add(weights.decaying_slope, density.sigma, sums[1]);
  } else {
    // Added straight to the sum, the decaying part would be lost below its last bit.
    Pair<V> term{};
    if constexpr (Of == Sum::equation) {
      term = {-weights.decaying_slope * density.nu.im, weights.decaying_slope * density.nu.re};
    }
    term = mul_add(weights.of_mu, {-density.mu.im, density.mu.re}, term);
    term = mul_add(weights.of_sigma, density.sigma, term);
    sums[0] = {sums[0].re + term.re, sums[0].im + term.im};
  }
}

}  // namespace yeescope::helmholtz
