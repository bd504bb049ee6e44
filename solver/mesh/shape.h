#pragma once

#include <cstdint>
#include <memory>

#include "mesh/grid.h"

namespace yeescope {

enum class Overlap : std::uint8_t { outside, cut, inside };

/// How much of a small box a shape fills, taking its surface there to be flat.
struct Cover {
  double fraction = 0;
  Vec3 normal{};
};

class Shape {
 public:
  explicit Shape(const Bounds& bounds) : bounds_(bounds) {}
  virtual ~Shape() = default;
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Where a box lies. It may say `cut` when in doubt. A sheet cuts the boxes that it touches.
  [[nodiscard]] Overlap classify(const Bounds& box) const;
  /// The surface counts as inside.
  [[nodiscard]] virtual bool contains(const Vec3& point) const = 0;
  /// `box` lies within `bounds()`.
  [[nodiscard]] virtual Cover cover(const Bounds& box) const = 0;
  /// The radius of its tightest curve.
  [[nodiscard]] virtual double curvature_radius() const = 0;

 private:
  /// As `classify`, for a box that is known to overlap the bounds.
  [[nodiscard]] virtual Overlap classify_near(const Bounds& box) const = 0;

  Bounds bounds_;
};

std::unique_ptr<Shape> make_shape(const Object& object, const Grid& grid);

/// The part of a box of this size, centred on the origin, in which normal · x ≤ offset.
double part_behind_plane(const Vec3& size, const Vec3& normal, double offset);

}  // namespace yeescope
