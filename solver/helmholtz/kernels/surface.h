// The wall, as a map from each patch's square of parameters, −1 to 1 both ways.
#pragma once

#include <array>
#include <cmath>

#include "kernels/view.h"
#include "yeescope/spec/room.h"

namespace yeescope::helmholtz {

using Point = std::array<double, 3>;

inline constexpr int kMostSideNodes = kMaxWallOrder + 1;
using SideValues = std::array<double, kMostSideNodes>;

YEE_HOST_DEVICE double inner(const Point& a, const Point& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
YEE_HOST_DEVICE double length(const Point& a) { return std::sqrt(inner(a, a)); }
YEE_HOST_DEVICE Point between(const Point& from, const Point& to) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}
YEE_HOST_DEVICE Point outer(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The Lagrange polynomials of a side's Gauss–Legendre nodes.
struct Basis {
  int count = 0;
  SideValues nodes{};
  SideValues scales{};  ///< 1 / Π (xᵢ − xⱼ)

  // ℓᵢ(x) = scaleᵢ Π (x − xⱼ) over j ≠ i, as the products before and after i
  YEE_HOST_DEVICE void at(double x, SideValues& values) const {
    double before = 1;
    for (int i = 0; i < count; ++i) {
      values[i] = scales[i] * before;
      before *= x - nodes[i];
    }
    double after = 1;
    for (int i = count - 1; i >= 0; --i) {
      values[i] *= after;
      after *= x - nodes[i];
    }
  }

  YEE_HOST_DEVICE void at(double x, SideValues& values, SideValues& slopes) const {
    double product = 1;
    double slope = 0;
    for (int i = 0; i < count; ++i) {
      values[i] = scales[i] * product;
      slopes[i] = scales[i] * slope;
      slope = slope * (x - nodes[i]) + product;
      product *= x - nodes[i];
    }
    product = 1;
    slope = 0;
    for (int i = count - 1; i >= 0; --i) {
      slopes[i] = slopes[i] * product + values[i] * slope;
      values[i] *= product;
      slope = slope * (x - nodes[i]) + product;
      product *= x - nodes[i];
    }
  }
};

/// The cross product of the tangents points out of the room.
struct WallPoint {
  Point position{};
  Point along_u{};
  Point along_v{};
};

/// A point at which a field is wanted. Only those on the wall have a normal.
struct Target {
  Point position{};
  Point normal{};
};

struct WallShape {
  Basis basis;
  int exponent = 0;  ///< q, or 0 for a wall that is interpolated from its nodes.
  int divisions = 0;
  Point radii{};
  double warp = 1;  ///< A face's coordinate is t (warp + (1 − warp) t²), for t even in patches.

  [[nodiscard]] constexpr int patch_nodes() const { return basis.count * basis.count; }
};

// A point c of the cube goes to  x = radii · c / (Σ cᵠ)^(1/q).
YEE_HOST_DEVICE WallPoint on_rounded_box(const WallShape& shape, int patch, double u, double v) {
  const int m = shape.divisions;
  const int face = patch / (m * m);
  const std::array<int, 2> place{patch / m % m, patch % m};
  const std::array<double, 2> parameters{u, v};
  std::array<double, 3> cube{0, 0, face % 2 == 0 ? 1.0 : -1.0};  // along u, v and the normal
  std::array<double, 2> rates{};
  std::array<double, 2> powers{1, 1};  // c^(q − 1)
  for (int n = 0; n < 2; ++n) {
    const double t = (2 * place[n] + 1 - m + parameters[n]) / m;
    cube[n] = t * (shape.warp + (1 - shape.warp) * t * t);
    rates[n] = (shape.warp + 3 * (1 - shape.warp) * t * t) / m;
    for (int e = 1; e < shape.exponent; ++e) powers[n] *= cube[n];
  }
  const double sum = 1 + powers[0] * cube[0] + powers[1] * cube[1];
  double root = sum;
  int left = shape.exponent;
  for (; left % 2 == 0; left /= 2) root = std::sqrt(root);
  const double shrink = 1 / (left == 1 ? root : std::pow(root, 1.0 / left));
  WallPoint point;
  for (int n = 0; n < 3; ++n) {
    const int axis = (face / 2 + (n == 2 ? 0 : 1 + (n + face) % 2)) % 3;
    const double scale = shape.radii[axis] * shrink;
    point.position[axis] = scale * cube[n];
    point.along_u[axis] = scale * rates[0] * ((n == 0 ? 1 : 0) - cube[n] * powers[0] / sum);
    point.along_v[axis] = scale * rates[1] * ((n == 1 ? 1 : 0) - cube[n] * powers[1] / sum);
  }
  return point;
}

// x = Σ ℓᵢ(u) ℓⱼ(v) xᵢⱼ, taken from the patch's middle node so that its distance costs no digits.
YEE_HOST_DEVICE WallPoint interpolated(const Basis& basis, const Target* nodes, double u,
                                       double v) {
  std::array<SideValues, 2> values{};
  std::array<SideValues, 2> slopes{};
  basis.at(u, values[0], slopes[0]);
  basis.at(v, values[1], slopes[1]);
  const Point origin = nodes[basis.count * basis.count / 2].position;
  WallPoint point;
  for (int i = 0; i < basis.count; ++i) {
    Point row{};
    Point row_slope{};
    for (int j = 0; j < basis.count; ++j) {
      const Point node = between(origin, nodes[i * basis.count + j].position);
      for (int a = 0; a < 3; ++a) {
        row[a] += values[1][j] * node[a];
        row_slope[a] += slopes[1][j] * node[a];
      }
    }
    for (int a = 0; a < 3; ++a) {
      point.position[a] += values[0][i] * row[a];
      point.along_u[a] += slopes[0][i] * row[a];
      point.along_v[a] += values[0][i] * row_slope[a];
    }
  }
  for (int a = 0; a < 3; ++a) point.position[a] += origin[a];
  return point;
}

/// `nodes` are those of the whole wall.
YEE_HOST_DEVICE WallPoint wall_point(const WallShape& shape, const Target* nodes, int patch,
                                     double u, double v) {
  if (shape.exponent > 0) return on_rounded_box(shape, patch, u, v);
  return interpolated(shape.basis, nodes + Index{patch} * shape.patch_nodes(), u, v);
}

}  // namespace yeescope::helmholtz
