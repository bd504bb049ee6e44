// The sums over time of a run's E in the designs times its adjoint's, from frames or from spectra.
#pragma once

#include <cmath>

#include "kernels/patches.h"

namespace yeescope {

/// What one Yee value's permittivity and conductivity multiply.
struct Correlation {
  double with_change = 0;
  double with_sum = 0;
};

template <class Real>
struct CorrelateArgs {
  DeviceView<const Real> adjoint;  ///< Some frames of λ, in the order of their steps.
  DeviceView<const Real> forward;  ///< One frame more of E, in the order of theirs.
  DeviceView<Correlation> sums;    ///< One for each value of a frame.
};

// The adjoint's time runs backwards, so its first step meets the last of E:
//   with_change += λ (E' − E),   with_sum += λ (E' + E)
template <class Real>
YEE_HOST_DEVICE void correlate(const CorrelateArgs<Real>& args, Index n) {
  const Index frame = args.sums.size();
  const Index last = args.adjoint.size();
  Correlation sum = args.sums[n];
  double after = args.forward[last + n];
  for (Index at = 0; at < last; at += frame) {
    const double adjoint = args.adjoint[at + n];
    const double before = args.forward[last - at - frame + n];
    sum = {std::fma(adjoint, after - before, sum.with_change),
           std::fma(adjoint, after + before, sum.with_sum)};
    after = before;
  }
  args.sums[n] = sum;
}

/// One frequency of one patch.
template <class Real>
struct SpectralProductArgs {
  DeviceView<const Phasor<Real>> adjoint;
  DeviceView<const Phasor<Real>> forward;
  DeviceView<Correlation> sums;
  Phasor<double> delay;  ///< d = exp(iωΔt)
};

//   with_change += Re Λ E (1 − d),   with_sum += Re Λ E (1 + d)
template <class Real>
YEE_HOST_DEVICE void correlate(const SpectralProductArgs<Real>& args, Index n) {
  const Phasor<double> a{args.adjoint[n].re, args.adjoint[n].im};
  const Phasor<double> e{args.forward[n].re, args.forward[n].im};
  const double now = a.re * e.re - a.im * e.im;
  const double before = now * args.delay.re - (a.re * e.im + a.im * e.re) * args.delay.im;
  args.sums[n].with_change += now - before;
  args.sums[n].with_sum += now + before;
}

}  // namespace yeescope
