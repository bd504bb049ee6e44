// A layer operator's sums over the wall. Each target's is taken in an order that only the wall
// fixes.
#pragma once

#include <algorithm>

#include "helmholtz/kernels/quadrature.h"

namespace yeescope::helmholtz {

/// A node as the far sum reads it. Its place is from its patch's centre, which keeps the rounding
/// of float32 small and unbiased. Its density includes its area over 4π.
template <class Real>
struct alignas(16) FarNode {
  Vector3<Real> offset;
  Vector3<Real> normal;
  Density<Real> density;
};

template <class Real>
struct PackArgs {
  DeviceView<const Target> nodes;
  DeviceView<const double> areas;
  DeviceView<const Density<double>> densities;
  DeviceView<const Point> centres;
  DeviceView<FarNode<Real>> packed;

  [[nodiscard]] YEE_HOST_DEVICE Index count() const { return nodes.size(); }
};

template <class To, class From>
YEE_HOST_DEVICE Density<To> scaled_to(From factor, const Density<From>& density) {
  const auto scaled = [&](const Pair<From>& z) {
    return Pair<To>{spread<To>(factor * z.re), spread<To>(factor * z.im)};
  };
  return {scaled(density.sigma), scaled(density.mu), scaled(density.nu)};
}

template <class Real>
YEE_HOST_DEVICE void take_item(const PackArgs<Real>& args, Index n) {
  const Target& node = args.nodes[n];
  const Point offset =
      between(args.centres[n / (args.count() / args.centres.size())], node.position);
  FarNode<Real>& packed = args.packed[n];
  for (int a = 0; a < 3; ++a) {
    packed.offset[a] = static_cast<Real>(offset[a]);
    packed.normal[a] = static_cast<Real>(node.normal[a]);
  }
  packed.density = scaled_to<Real>(args.areas[n] / (4 * std::numbers::pi), args.densities[n]);
}

/// The far patches are summed in this many parts, so that a few targets still fill a GPU.
inline constexpr int kFarParts = 16;

template <class Real>
struct FarArgs {
  Sum sum = Sum::equation;
  double wavenumber = 0;
  double admittance = 0;
  DeviceView<const FarNode<Real>> nodes;
  DeviceView<const Point> centres;
  DeviceView<const Target> targets;
  DeviceView<const int> first_pairs;  ///< Of each target, and then their number.
  DeviceView<const NearPair> pairs;   ///< Each target's patches rise.
  DeviceView<Sums<double>> parts;     ///< By part, then target.
};

// Σ K(x, y) density(y) area(y) / 4π, over one patch, in the precision of V
template <Sum Of, class V, class Real>
YEE_HOST_DEVICE Sums<V> sum_patch(const Medium<V>& medium, const FarNode<Real>* nodes, int count,
                                  const Vector3<V>& position, const Vector3<V>& normal) {
  Sums<V> sums{};
#ifdef __CUDA_ARCH__
#pragma unroll 4
#endif
  for (int n = 0; n < count; ++n) {
    const FarNode<Real> node = nodes[n];
    Vector3<V> d;
    Vector3<V> at_source;
    YEE_UNROLL
    for (int a = 0; a < 3; ++a) {
      d[a] = position[a] - node.offset[a];
      at_source[a] = spread<V>(node.normal[a]);
    }
    add_term<Of>(green<Of, false>(medium, d, normal, at_source),
                 scaled_to<V>(Real{1}, node.density), sums);
  }
  return sums;
}

template <class V>
struct Rounded {
  Vector3<V> point;
  V shortfall;  ///< What its length has lost, over that length.
};

/// One part of the far sum, for a target in each lane from `first` on. The patches' sums are added
/// in float64, and those of near patches are dropped.
template <Sum Of, class V, class Real>
YEE_HOST_DEVICE void sum_far(const FarArgs<Real>& args, Index first, int part) {
  constexpr int kLanes = Lanes<V>::kCount;
  using PerLane = std::array<Real, kLanes>;
  const auto target_in = [&](int lane) { return std::min(first + lane, args.targets.size() - 1); };
  const auto of_targets = [&](Point Target::* member, const Point& origin) {
    std::array<PerLane, 4> values{};
    for (int lane = 0; lane < kLanes; ++lane) {
      const Point point = between(origin, args.targets[target_in(lane)].*member);
      for (int a = 0; a < 3; ++a) {
        values[a][lane] = static_cast<Real>(point[a]);
        values[3][lane] += static_cast<Real>(point[a] - values[a][lane]) * values[a][lane];
      }
    }
    const auto [x, y, z, lost] = std::bit_cast<std::array<V, 4>>(values);
    return Rounded<V>{{x, y, z}, lost / (x * x + y * y + z * z)};
  };
  const Medium<V> medium = Medium<V>::of(args.wavenumber, args.admittance);
  const Vector3<V> normal = of_targets(&Target::normal, {}).point;
  const Index patches = args.centres.size();
  const auto count = static_cast<int>(args.nodes.size() / patches);
  std::array<Sums<double>, kLanes> totals{};
  std::array<int, kLanes> next_near;
  for (int lane = 0; lane < kLanes; ++lane) next_near[lane] = args.first_pairs[target_in(lane)];
  for (Index patch = patches * part / kFarParts; patch < patches * (part + 1) / kFarParts;
       ++patch) {
    // Rounding the target shifts the phases of all the patch's nodes alike, so k makes up for it.
    const Rounded<V> target = of_targets(&Target::position, args.centres[patch]);
    Medium<V> stretched = medium;
    stretched.turns_rest += medium.turns * target.shortfall;
    const auto sums = std::bit_cast<std::array<PerLane, 4>>(
        sum_patch<Of>(stretched, &args.nodes[patch * count], count, target.point, normal));
    for (int lane = 0; lane < kLanes; ++lane) {
      const int end = args.first_pairs[target_in(lane) + 1];
      int& near = next_near[lane];
      while (near < end && args.pairs[near].patch < patch) ++near;
      if (near < end && args.pairs[near].patch == patch) continue;
      totals[lane] = {mul_add(1.0, {sums[0][lane], sums[1][lane]}, totals[lane][0]),
                      mul_add(1.0, {sums[2][lane], sums[3][lane]}, totals[lane][1])};
    }
  }
  for (int lane = 0; lane < kLanes && first + lane < args.targets.size(); ++lane) {
    args.parts[part * args.targets.size() + first + lane] = totals[lane];
  }
}

struct NearArgs {
  Sum sum = Sum::equation;
  int patch_nodes = 0;
  DeviceView<const NearPair> pairs;
  DeviceView<const Weights<double>> weights;
  DeviceView<const Density<double>> densities;
  DeviceView<Sums<double>> sums;  ///< By pair.

  [[nodiscard]] YEE_HOST_DEVICE Index count() const { return pairs.size(); }
};

// Σ weight · density, over the nodes of one near patch
YEE_HOST_DEVICE void take_item(const NearArgs& args, Index pair) {
  const Weights<double>* weights = &args.weights[pair * args.patch_nodes];
  const Density<double>* densities =
      &args.densities[Index{args.pairs[pair].patch} * args.patch_nodes];
  Sums<double> sums{};
  for (int n = 0; n < args.patch_nodes; ++n) {
    if (args.sum == Sum::smoothing) {
      add_term<Sum::smoothing>(weights[n], densities[n], sums);
    } else {
      add_term<Sum::equation>(weights[n], densities[n], sums);  // a potential's S*′ is zero
    }
  }
  args.sums[pair] = sums;
}

struct TotalArgs {
  DeviceView<const Sums<double>> far_parts;
  DeviceView<const Sums<double>> near_sums;
  DeviceView<const int> first_pairs;
  DeviceView<Sums<double>> totals;

  [[nodiscard]] YEE_HOST_DEVICE Index count() const { return totals.size(); }
};

YEE_HOST_DEVICE void take_item(const TotalArgs& args, Index target) {
  Sums<double> total{};
  const auto add = [&](const Sums<double>& part) {
    total = {mul_add(1.0, part[0], total[0]), mul_add(1.0, part[1], total[1])};
  };
  for (int part = 0; part < kFarParts; ++part) {
    add(args.far_parts[part * args.count() + target]);
  }
  for (int n = args.first_pairs[target]; n < args.first_pairs[target + 1]; ++n) {
    add(args.near_sums[n]);
  }
  args.totals[target] = total;
}

}  // namespace yeescope::helmholtz
