#pragma once

#include <limits>

#include "mesh/space.h"

namespace yeescope {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();
/// The bounds of nothing, which `enclose` starts from.
inline constexpr Bounds kNowhere{
    {{kEndless, -kEndless}, {kEndless, -kEndless}, {kEndless, -kEndless}}};

inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline Vec3 unit_or_zero(const Vec3& vector) {
  const double length = norm(vector);
  return length > 0 ? (1 / length) * vector : vector;
}
inline Vec3 absolute(const Vec3& v) { return {std::abs(v[0]), std::abs(v[1]), std::abs(v[2])}; }
/// The axis that a vector lies along, or −1.
inline int aligned_axis(const Vec3& vector) {
  for (int a = 0; a < 3; ++a) {
    const double across = std::abs(vector[(a + 1) % 3]) + std::abs(vector[(a + 2) % 3]);
    if (across < 1e-7 * std::abs(vector[a])) return a;
  }
  return -1;
}

inline Vec3 low_corner(const Bounds& b) { return {b[0].low, b[1].low, b[2].low}; }
inline Vec3 high_corner(const Bounds& b) { return {b[0].high, b[1].high, b[2].high}; }
inline Bounds bounds_between(const Vec3& min, const Vec3& max) {
  return {{{min[0], max[0]}, {min[1], max[1]}, {min[2], max[2]}}};
}
inline Bounds shifted(const Bounds& b, const Vec3& offset) {
  return bounds_between(low_corner(b) + offset, high_corner(b) + offset);
}
inline Bounds widened(const Bounds& b, const Vec3& margin) {
  return bounds_between(low_corner(b) - margin, high_corner(b) + margin);
}
inline Bounds cube_about(const Vec3& point, double reach) {
  return widened(bounds_between(point, point), {reach, reach, reach});
}

inline void enclose(Bounds& bounds, const Vec3& point) {
  for (int a = 0; a < 3; ++a) {
    bounds[a] = {std::min(bounds[a].low, point[a]), std::max(bounds[a].high, point[a])};
  }
}
inline void enclose(Bounds& bounds, const Bounds& other) {
  enclose(bounds, low_corner(other));
  enclose(bounds, high_corner(other));
}
/// Boxes that only touch meet too.
inline bool meet(const Bounds& a, const Bounds& b) {
  return a[0].low <= b[0].high && a[0].high >= b[0].low && a[1].low <= b[1].high &&
         a[1].high >= b[1].low && a[2].low <= b[2].high && a[2].high >= b[2].low;
}
/// Where two boxes do not meet, it is flat at the face of `within`.
inline Bounds clipped(Bounds box, const Bounds& within) {
  for (int a = 0; a < 3; ++a) {
    box[a] = {std::clamp(box[a].low, within[a].low, within[a].high),
              std::clamp(box[a].high, within[a].low, within[a].high)};
  }
  return box;
}
inline std::array<Bounds, 2> halves(const Bounds& box, int axis) {
  std::array parts{box, box};
  parts[0][axis].high = parts[1][axis].low = box[axis].middle();
  return parts;
}
inline int greatest_axis(const Vec3& v) {
  return static_cast<int>(std::ranges::max_element(v) - v.begin());
}

/// x ↦ rows · x + shift
struct Affine {
  std::array<Vec3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 shift{};

  static Affine of(const Transform& transform);
  static Affine with_columns(const Vec3& x, const Vec3& y, const Vec3& z, const Vec3& origin) {
    return {{{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}}}, origin};
  }
  /// Takes z to `axis`, and x and y to the other two in their order.
  static Affine along_axis(int axis);
  /// A rigid frame whose origin is `from`, and whose z points at `to`.
  static Affine along_line(const Vec3& from, const Vec3& to);

  [[nodiscard]] Vec3 turn(const Vec3& v) const {
    return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
  }
  /// By the transpose. The inverse map's carries a gradient forward.
  [[nodiscard]] Vec3 turn_back(const Vec3& v) const {
    return v[0] * rows[0] + v[1] * rows[1] + v[2] * rows[2];
  }
  Vec3 operator()(const Vec3& point) const { return turn(point) + shift; }
  /// `first`, and then this.
  Affine operator*(const Affine& first) const;

  [[nodiscard]] double determinant() const { return dot(rows[0], cross(rows[1], rows[2])); }
  [[nodiscard]] Affine inverse() const;
  [[nodiscard]] bool keeps_axes() const;
  [[nodiscard]] bool keeps_angles() const;
};

}  // namespace yeescope
