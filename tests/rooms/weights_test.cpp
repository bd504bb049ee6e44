// The near and self weights, against an integration that shares only the wall with them.
#include <gmock/gmock.h>

#include <complex>

#include "helmholtz/gauss.h"
#include "helmholtz/kernels/launch.h"
#include "helmholtz/near_list.h"

namespace yeescope::helmholtz {
namespace {

using Number = std::complex<double>;
constexpr Number kUnit{0, 1};
constexpr double kAdmittance = 0.1;

/// Of σ and of μ in the equation, S*, and S*′.
using Terms = std::array<Number, 4>;

// S, S′, D and D′, by the chain rule from G(r) = exp(ikr) / 4πr
Terms layers_at(Number k, const Target& x, const Target& y) {
  const Point d = between(y.position, x.position);
  const double r = length(d);
  const Number g = std::exp(kUnit * k * r) / (4 * std::numbers::pi * r);
  const Number first = (kUnit * k - 1 / r) * g;
  const Number second = (kUnit * k - 1 / r) * first + g / (r * r);
  const double a = inner(x.normal, d) / r;
  const double b = inner(y.normal, d) / r;
  return {g, first * a, -first * b,
          -second * a * b - first * (inner(x.normal, y.normal) - a * b) / r};
}

/// Rectangles are halved until they are far from the target. One that has it for a corner ends as
/// two triangles, under Duffy's map.
class BruteForce {
 public:
  BruteForce(const Wall& wall, double k, int node, int patch)
      : weights(wall.shape().patch_nodes()),
        wall_(wall),
        k_(k),
        target_(wall.nodes()[node]),
        patch_(patch) {
    const Basis& basis = wall.shape().basis;
    if (node / wall.shape().patch_nodes() != patch) {
      add_rectangle({-1, -1}, {2, 2}, false);
      return;
    }
    const Place apex{basis.nodes[node / basis.count % basis.count],
                     basis.nodes[node % basis.count]};
    for (const double u : {-1, 1}) {
      for (const double v : {-1, 1}) add_rectangle(apex, {u - apex[0], v - apex[1]}, true);
    }
  }

  std::vector<Terms> weights;

 private:
  using Place = std::array<double, 2>;

  void add_point(double u, double v, double weight) {
    const WallPoint point = wall_.at(patch_, u, v);
    const Point normal = outer(point.along_u, point.along_v);
    const Target source{point.position, (1 / length(normal)) * normal};
    const Terms wave = layers_at(k_, target_, source);
    const Terms decaying = layers_at(kUnit * k_, target_, source);
    const Number absorption = kUnit * k_ * kAdmittance;
    const Terms terms{wave[1] - absorption * wave[0], wave[3] - decaying[3] - absorption * wave[2],
                      decaying[0], decaying[1]};
    const Basis& basis = wall_.shape().basis;
    std::array<SideValues, 2> along{};
    basis.at(u, along[0]);
    basis.at(v, along[1]);
    weight *= length(normal);
    for (std::size_t n = 0; n < weights.size(); ++n) {
      const double share = weight * along[0][n / basis.count] * along[1][n % basis.count];
      for (int t = 0; t < 4; ++t) weights[n][t] += share * terms[t];
    }
  }

  void add_rectangle(Place corner, Place sides, bool has_target) {
    const int longer = std::abs(sides[0]) > std::abs(sides[1]) ? 0 : 1;
    const Point middle =
        wall_.at(patch_, corner[0] + sides[0] / 2, corner[1] + sides[1] / 2).position;
    const double size = std::abs(sides[longer]) * wall_.reaches()[patch_];
    const bool is_fine = has_target ? std::abs(sides[longer]) < 1.5 * std::abs(sides[1 - longer])
                                    : size < length(middle - target_.position);
    if (!is_fine || k_ * size > 6) {
      sides[longer] /= 2;
      add_rectangle(corner, sides, has_target);
      corner[longer] += sides[longer];
      add_rectangle(corner, sides, false);
      return;
    }
    const GaussNodes rule = gauss_legendre(has_target ? 18 : 11);
    const std::size_t count = rule.nodes.size();
    for (std::size_t n = 0; n < count * count; ++n) {
      const double s = (1 + rule.nodes[n / count]) / 2;
      const double t = (1 + rule.nodes[n % count]) / 2;
      const double weight =
          rule.weights[n / count] * rule.weights[n % count] * std::abs(sides[0] * sides[1]) / 4;
      if (has_target) {
        add_point(corner[0] + s * sides[0], corner[1] + s * t * sides[1], s * weight);
        add_point(corner[0] + s * t * sides[0], corner[1] + s * sides[1], s * weight);
      } else {
        add_point(corner[0] + s * sides[0], corner[1] + t * sides[1], weight);
      }
    }
  }

  const Wall& wall_;
  double k_;
  Target target_;
  int patch_;
};

std::vector<Weights<double>> product_weights(const Wall& wall, double k, NearPair pair) {
  std::vector<Weights<double>> weights(wall.shape().patch_nodes());
  const DeviceView nodes(wall.nodes().data(), std::ssize(wall.nodes()));
  run_on_cpu(WeighArgs{Sum::equation,
                       Medium<double>::of(k, kAdmittance),
                       wall.shape(),
                       gauss_rule<8>(),
                       gauss_rule<16>(),
                       nodes,
                       nodes,
                       0,
                       {&pair, 1},
                       {weights.data(), std::ssize(weights)}},
             1);
  return weights;
}

// Each kernel's worst error, over its greatest weight.
std::array<double, 4> weight_errors(const Wall& wall, double k, NearPair pair) {
  const std::vector<Weights<double>> found = product_weights(wall, k, pair);
  const std::vector<Terms> exact = BruteForce(wall, k, pair.target, pair.patch).weights;
  std::array<double, 4> errors{};
  std::array<double, 4> sizes{};
  for (std::size_t n = 0; n < found.size(); ++n) {
    const auto& [sigma, mu, decaying, slope] = found[n];
    const Terms terms{Number(sigma.re, sigma.im), Number(mu.re, mu.im), decaying, slope};
    for (int t = 0; t < 4; ++t) {
      sizes[t] = std::max(sizes[t], std::abs(terms[t]));
      errors[t] = std::max(std::abs(terms[t] - exact[n][t]), errors[t]);
    }
  }
  std::ranges::transform(errors, sizes, errors.begin(), std::divides());
  EXPECT_GT(std::ranges::min(errors), 0);
  return errors;
}

int nearest_other_patch(const Wall& wall, int node) {
  const int each = wall.shape().patch_nodes();
  const auto distance = [&](const Target& other) {
    return (&other - wall.nodes().data()) / each == node / each
               ? INFINITY
               : length(other.position - wall.nodes()[node].position);
  };
  return static_cast<int>(std::ranges::min_element(wall.nodes(), {}, distance) -
                          wall.nodes().begin()) /
         each;
}

// Patch 0 is at a corner of the rounded cube, where the wall is most curved and most skewed.
TEST(RoomWeights, MatchBruteForceAtNodesNextToEdges) {
  for (const int order : {6, 8}) {
    const Wall wall({.shape = RoundedBoxWall{{1, 1, 1}}, .patches = 10, .order = order}, 1);
    for (const double k : {1, 40}) {
      for (const int node : {0, (order + 1) * order + order / 2}) {
        SCOPED_TRACE(testing::Message() << "order " << order << ", k " << k << ", node " << node);
        EXPECT_THAT(weight_errors(wall, k, {node, nearest_other_patch(wall, node)}),
                    testing::Each(testing::Lt(1e-10)));
        // All but S* have n·d / r³, where d is rounded by 1e-16 and r comes down to 1e-5. That
        // leaves 1e-11 in weights of 1e-3, by either method.
        const std::array own = weight_errors(wall, k, {node, 0});
        EXPECT_LT(own[2], 1e-12);
        EXPECT_THAT(own, testing::Each(testing::Lt(2e-8)));
      }
    }
  }
}

TEST(RoomWeights, OfTheNearestFarPatchAreThoseOfItsOwnNodes) {
  const Wall wall({.shape = RoundedBoxWall{{1, 1, 1}}, .patches = 10, .order = 8}, 1);
  const NearList near(wall, std::span(wall.nodes()).first(1));
  const auto distance = [&](int patch) {
    const bool is_near = std::ranges::count(near.pairs, patch, &NearPair::patch) > 0;
    return is_near
               ? INFINITY
               : length(wall.centres()[patch] - wall.nodes()[0].position) / wall.reaches()[patch];
  };
  int patch = 0;
  for (int other = 1; other < wall.patch_count(); ++other) {
    if (distance(other) < distance(patch)) patch = other;
  }
  Number by_weights;
  Number by_nodes;
  int node = patch * wall.shape().patch_nodes();
  for (const Weights<double>& weight : product_weights(wall, 10, {0, patch})) {
    const Terms wave = layers_at(10, wall.nodes()[0], wall.nodes()[node]);
    by_nodes += wall.areas()[node++] * (wave[1] - kUnit * 10.0 * kAdmittance * wave[0]);
    by_weights += Number(weight.of_sigma.re, weight.of_sigma.im);
  }
  EXPECT_LT(std::abs(by_nodes / by_weights - 1.0), 1e-9);
}

}  // namespace
}  // namespace yeescope::helmholtz
