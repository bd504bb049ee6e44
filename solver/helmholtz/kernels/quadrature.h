// The weights of a patch's nodes for a target on it or near it: the integrals of each kernel times
// each node's Lagrange polynomial, over the true surface.
//
// A Team is the threads that share one such pair. `for_each(count, work)` has them do `work(n)` for
// each n, and then wait for each other. All else they each do alike.
#pragma once

#include "helmholtz/kernels/green.h"
#include "helmholtz/kernels/surface.h"

namespace yeescope::helmholtz {

template <int Count>
struct GaussRule {
  std::array<double, Count> nodes{};
  std::array<double, Count> weights{};
};

struct NearPair {
  int target = 0;
  int patch = 0;
};

struct WeighArgs {
  Sum sum = Sum::equation;
  Medium<double> medium;
  WallShape shape;
  GaussRule<8> leaf_rule;
  GaussRule<16> polar_rule;
  DeviceView<const Target> nodes;
  DeviceView<const Target> targets;
  int first_node = -1;  ///< That of the first target, if they are nodes.
  DeviceView<const NearPair> pairs;
  DeviceView<Weights<double>> weights;  ///< By pair, then node.
};

inline constexpr int kBatchPoints = 64;

/// What a team shares while it takes a batch of points.
struct Batch {
  std::array<Weights<double>, kBatchPoints> values;
  std::array<SideValues, kBatchPoints> along_u;
  std::array<SideValues, kBatchPoints> along_v;
};

struct QuadraturePoint {
  double u = 0;
  double v = 0;
  double weight = 0;
};

YEE_HOST_DEVICE void add_scaled(double factor, const Weights<double>& term, Weights<double>& sum) {
  sum = {mul_add(factor, term.of_sigma, sum.of_sigma), mul_add(factor, term.of_mu, sum.of_mu),
         mul_add(factor, term.decaying, sum.decaying),
         mul_add(factor, term.decaying_slope, sum.decaying_slope)};
}

template <class Team>
class PairIntegral {
 public:
  YEE_HOST_DEVICE PairIntegral(const WeighArgs& args, Index pair, const Team& team, Batch& batch)
      : args_(args),
        team_(team),
        batch_(batch),
        pair_(args.pairs[pair]),
        target_(args.targets[pair_.target]),
        weights_(&args.weights[pair * args.shape.patch_nodes()]) {}

  YEE_HOST_DEVICE void take() const {
    const Basis& basis = args_.shape.basis;
    team_.for_each(args_.shape.patch_nodes(), [&](int n) { weights_[n] = {}; });
    const int own = args_.first_node + pair_.target - pair_.patch * args_.shape.patch_nodes();
    if (args_.first_node < 0 || own < 0 || own >= args_.shape.patch_nodes()) {
      by_quadtree();
      return;
    }
    const std::array<double, 2> apex{basis.nodes[own / basis.count],
                                     basis.nodes[own % basis.count]};
    const WallPoint frame = at(apex[0], apex[1]);
    for (int edge = 0; edge < 4; ++edge) by_polar(apex, frame, edge);
  }

 private:
  [[nodiscard]] YEE_HOST_DEVICE WallPoint at(double u, double v) const {
    return wall_point(args_.shape, args_.nodes.data(), pair_.patch, u, v);
  }

  // wᵢⱼ += Σ K(x, y) ℓᵢ(u) ℓⱼ(v) |y_u × y_v| weight / 4π
  template <class PointOf>
  YEE_HOST_DEVICE void add_batch(const PointOf& point_of) const {
    const Basis& basis = args_.shape.basis;
    team_.for_each(kBatchPoints, [&](int n) {
      const QuadraturePoint point = point_of(n);
      const WallPoint y = at(point.u, point.v);
      Point normal = outer(y.along_u, y.along_v);
      const double area = length(normal);
      for (double& part : normal) part /= area;
      const Point d = between(y.position, target_.position);
      batch_.values[n] = {};
      add_scaled(point.weight * area / (4 * std::numbers::pi),
                 args_.sum == Sum::potential
                     ? green<Sum::potential, true>(args_.medium, d, target_.normal, normal)
                     : green<Sum::equation, true>(args_.medium, d, target_.normal, normal),
                 batch_.values[n]);
      basis.at(point.u, batch_.along_u[n]);
      basis.at(point.v, batch_.along_v[n]);
    });
    team_.for_each(args_.shape.patch_nodes(), [&](int node) {
      const int i = node / basis.count;
      const int j = node % basis.count;
      Weights<double> sum = weights_[node];
      for (int n = 0; n < kBatchPoints; ++n) {
        add_scaled(batch_.along_u[n][i] * batch_.along_v[n][j], batch_.values[n], sum);
      }
      weights_[node] = sum;
    });
  }

  // A leaf is small beside its distance from the target, and beside the wavelength. A polynomial of
  // the patch's own order takes up half of the rule's, so the whole patch is never one.
  [[nodiscard]] YEE_HOST_DEVICE bool is_leaf(int level, double u, double v, double half) const {
    constexpr int kDeepest = 24;
    constexpr double kRadii = 2.2;
    constexpr double kMostPhase = 1.5;
    if (level < (args_.shape.basis.count > 9 ? 2 : 1)) return false;
    const WallPoint middle = at(u, v);
    const double radius = half * std::sqrt(inner(middle.along_u, middle.along_u) +
                                           inner(middle.along_v, middle.along_v) +
                                           2 * std::abs(inner(middle.along_u, middle.along_v)));
    return level == kDeepest ||
           (length(between(middle.position, target_.position)) >= kRadii * radius &&
            args_.medium.wavenumber * radius <= kMostPhase);
  }

  YEE_HOST_DEVICE void by_quadtree() const {
    const GaussRule<8>& rule = args_.leaf_rule;
    int level = 0;
    int i = 0;
    int j = 0;
    do {
      const double half = 1.0 / (1 << level);
      const double u = (2 * i + 1) * half - 1;
      const double v = (2 * j + 1) * half - 1;
      if (!is_leaf(level, u, v, half)) {
        ++level;
        i *= 2;
        j *= 2;
        continue;
      }
      add_batch([&](int n) {
        return QuadraturePoint{u + half * rule.nodes[n / 8], v + half * rule.nodes[n % 8],
                               half * half * rule.weights[n / 8] * rule.weights[n % 8]};
      });
      for (; i % 2 == 1 && j % 2 == 1; --level) {
        i /= 2;
        j /= 2;
      }
      i += j % 2;
      j ^= 1;
    } while (level > 0);
  }

  // The triangle from the target to an edge, by rays y = target + ρ (e − target). In the tangent
  // plane the edge lies a height H away, and e is H sinh w along it from the foot of that height.
  // The ray's length is then H cosh w, which de cancels however near the edge is, as dρ ρ cancels 1
  // / r.
  YEE_HOST_DEVICE void by_polar(const std::array<double, 2>& apex, const WallPoint& frame,
                                int edge) const {
    constexpr double kWidestPanel = 2.5;
    constexpr double kMostPhase = 6;
    const int across = edge / 2;
    const double depth = (edge % 2 == 0 ? 1 : -1) - apex[across];
    const Point& to_edge = across == 0 ? frame.along_u : frame.along_v;
    const Point& along_edge = across == 0 ? frame.along_v : frame.along_u;
    const double rate = inner(along_edge, along_edge);
    // In units of the edge's own parameter.
    const double foot = apex[1 - across] - depth * inner(to_edge, along_edge) / rate;
    const double height = std::abs(depth) * length(outer(to_edge, along_edge)) / rate;
    const double first = std::asinh((-1 - foot) / height);
    const double range = std::asinh((1 - foot) / height) - first;
    const double longest = std::sqrt(rate) * std::hypot(height, 1 + std::abs(foot));
    const int rings = 1 + static_cast<int>(args_.medium.wavenumber * longest / kMostPhase);
    const int panels = static_cast<int>(range / kWidestPanel) + rings;
    const GaussRule<16>& rule = args_.polar_rule;
    for (int batch = 0; batch < 4 * panels * rings; ++batch) {
      add_batch([&](int n) {
        const int ray = batch % 4 * 4 + n / 16;
        const int panel = batch / 4 % panels;
        const int ring = batch / 4 / panels;
        const double w = first + range * (panel + (1 + rule.nodes[ray]) / 2) / panels;
        const double rho = (ring + (1 + rule.nodes[n % 16]) / 2) / rings;
        const double out = apex[across] + rho * depth;
        const double side =
            apex[1 - across] + rho * (foot + height * std::sinh(w) - apex[1 - across]);
        const double weight = rho * std::abs(depth) * height * std::cosh(w) * range *
                              rule.weights[ray] * rule.weights[n % 16] / (4 * panels * rings);
        return across == 0 ? QuadraturePoint{out, side, weight}
                           : QuadraturePoint{side, out, weight};
      });
    }
  }

  const WeighArgs& args_;
  const Team& team_;
  Batch& batch_;
  NearPair pair_;
  Target target_;
  Weights<double>* weights_;
};

}  // namespace yeescope::helmholtz
