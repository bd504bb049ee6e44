#pragma once

#include <array>
#include <cmath>

#include "kernels/layout.h"

namespace yeescope {

template <class Real>
struct alignas(2 * sizeof(Real)) Phasor {
  Real re = 0;
  Real im = 0;
};

/// Linear interpolation along one axis, between two stored indices.
template <class Real>
struct Blend {
  std::array<int, 2> index{};
  std::array<Real, 2> weight{};
};

/// One component on a lattice of points, z fastest.
struct PatchView {
  Field field = kElectric;
  int axis = 0;
  std::array<int, 3> size{};
  std::array<Index, 3> blends{};  ///< Where each axis's blends start.
  Index first = 0;  ///< Where its values start, or its sums by frequency and then point.

  [[nodiscard]] constexpr Index points() const { return Index{size[0]} * size[1] * size[2]; }
};

/// The patches of one monitor in one shard.
template <class Real>
struct Patches {
  Layout layout;
  State<Real> state;
  DeviceView<const PatchView> views;
  DeviceView<const Blend<Real>> blends;
  Index most_points = 0;  ///< Of any of them.
};

/// Takes the patches' values.
template <class Real>
struct SampleArgs {
  Patches<Real> patches;
  DeviceView<Real> values;
};

/// Adds the patches' values to their running spectra.
template <class Real>
struct SpectrumArgs {
  Patches<Real> patches;
  DeviceView<const Phasor<Real>> phases;  ///< w(t) exp(iωt) by field, then frequency.
  DeviceView<Phasor<Real>> sums;
};

// F = Σ wx wy wz F(i, j, k), over the corners with a weight.
template <class Real>
YEE_HOST_DEVICE Real interpolate(const Layout& layout, const State<Real>& state, int component,
                                 const std::array<Blend<Real>, 3>& at) {
  Real value = 0;
  YEE_UNROLL
  for (int corner = 0; corner < 8; ++corner) {
    const int a = corner / 4;
    const int b = corner / 2 % 2;
    const int c = corner % 2;
    const Real weight = at[0].weight[a] * at[1].weight[b] * at[2].weight[c];
    if (weight == 0) continue;
    const Site site{at[0].index[a], at[1].index[b], at[2].index[c]};
    value = std::fma(weight, state.record(layout, site[0])[component + layout.cell(site)], value);
  }
  return value;
}

template <class Real>
YEE_HOST_DEVICE Real sample(const Patches<Real>& args, const PatchView& patch, Index point) {
  const Index row = point / patch.size[2];
  const std::array<Blend<Real>, 3> at{args.blends[patch.blends[0] + row / patch.size[1]],
                                      args.blends[patch.blends[1] + row % patch.size[1]],
                                      args.blends[patch.blends[2] + point % patch.size[2]]};
  return interpolate(args.layout, args.state, args.layout.component(patch.field, patch.axis), at);
}

// F̂(ω) ← F̂(ω) + F(t) w(t) exp(iωt)
template <class Real>
YEE_HOST_DEVICE void accumulate(const SpectrumArgs<Real>& args, const PatchView& patch,
                                Index frequency, Index point, Real value) {
  const Phasor<Real> phase = args.phases[patch.field * (args.phases.size() / 2) + frequency];
  Phasor<Real>& sum = args.sums[patch.first + frequency * patch.points() + point];
  sum = {std::fma(value, phase.re, sum.re), std::fma(value, phase.im, sum.im)};
}

}  // namespace yeescope
