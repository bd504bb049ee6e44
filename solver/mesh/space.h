// Points, intervals and boxes.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "yeescope/scene_spec.h"

namespace yeescope {

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vec3 operator*(double s, const Vec3& a) { return {s * a[0], s * a[1], s * a[2]}; }
inline double dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline double norm(const Vec3& a) { return std::sqrt(dot(a, a)); }

/// The axis along which a vector is longest.
inline int largest_axis(const Vec3& a) {
  const auto size = [](double part) { return std::abs(part); };
  return static_cast<int>(std::ranges::max_element(a, {}, size) - a.begin());
}

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double size() const { return high - low; }
  [[nodiscard]] double middle() const { return (low + high) / 2; }
  [[nodiscard]] bool flat() const { return high <= low; }
  [[nodiscard]] bool contains(double x) const { return x >= low && x <= high; }
  [[nodiscard]] double overlap(const Interval& other) const {
    return std::max(0.0, std::min(high, other.high) - std::max(low, other.low));
  }
};

/// A box whose faces are normal to the axes.
using Bounds = std::array<Interval, 3>;

inline Vec3 middle(const Bounds& b) { return {b[0].middle(), b[1].middle(), b[2].middle()}; }
inline Vec3 size(const Bounds& b) { return {b[0].size(), b[1].size(), b[2].size()}; }
inline int flat_axes(const Bounds& b) {
  return static_cast<int>(std::ranges::count_if(b, &Interval::flat));
}

/// The normal of a plane.
inline int flat_axis(const Bounds& plane) {
  return static_cast<int>(std::ranges::find_if(plane, &Interval::flat) - plane.begin());
}

/// The points of a rectilinear lattice along x, y and z.
using Coordinates = std::array<std::vector<double>, 3>;

inline constexpr std::array kAxisNames{'x', 'y', 'z'};

}  // namespace yeescope
