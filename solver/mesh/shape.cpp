#include "mesh/shape.h"

#include <bit>

#include "mesh/difference_shape.h"
#include "mesh/extruded_shape.h"
#include "mesh/faceted_shape.h"

namespace yeescope {
namespace {

// A surface that is round across `straight`, or all ways if that is zero. The plane that stands for
// it is sunk by the surface's mean fall over the box, ⟨ρ²⟩ / 2R, so that volumes come out right.
Cover round_cover(const Bounds& box, const Vec3& from_centre, double radius, const Vec3& straight) {
  const Vec3 normal = unit_or_zero(from_centre);
  double spread = 0;
  for (int a = 0; a < 3; ++a) {
    spread += box[a].size() * box[a].size() / 12 *
              (1 - normal[a] * normal[a] - straight[a] * straight[a]);
  }
  return {part_behind_plane(size(box), normal, radius - norm(from_centre) - spread / (2 * radius)),
          normal};
}

Overlap convex_overlap(const Shape& shape, const Bounds& box) {
  for (int corner = 0; corner < 8; ++corner) {
    Vec3 point;
    for (int a = 0; a < 3; ++a) point[a] = (corner >> a & 1) != 0 ? box[a].high : box[a].low;
    if (!shape.contains(point)) return Overlap::cut;
  }
  return Overlap::inside;
}

class BoxShape final : public Shape {
 public:
  using Shape::Shape;

  [[nodiscard]] bool contains(const Vec3& point) const override {
    return bounds()[0].contains(point[0]) && bounds()[1].contains(point[1]) &&
           bounds()[2].contains(point[2]);
  }
  [[nodiscard]] Cover cover(const Bounds& /*box*/) const override { return {.fraction = 1}; }
  [[nodiscard]] double curvature_radius() const override { return kEndless; }
  [[nodiscard]] Chords chords(const Line& line) const override {
    if (!meet(bounds(), line.bounds())) return {};
    return chords_in_slab(line, Affine{}.rows[line.axis], 0, bounds()[line.axis]);
  }
  [[nodiscard]] bool curved() const override { return false; }

 private:
  [[nodiscard]] Overlap classify_near(const Bounds& box) const override {
    for (int a = 0; a < 3; ++a) {
      if (box[a].low < bounds()[a].low || box[a].high > bounds()[a].high) return Overlap::cut;
    }
    return Overlap::inside;
  }
};

class SphereShape final : public Shape {
 public:
  SphereShape(const Sphere& sphere, const Bounds& bounds) : Shape(bounds), sphere_(sphere) {}

  [[nodiscard]] bool contains(const Vec3& point) const override {
    return norm(point - sphere_.center) <= sphere_.radius;
  }
  [[nodiscard]] Cover cover(const Bounds& box) const override {
    return round_cover(box, middle(box) - sphere_.center, sphere_.radius, {});
  }
  [[nodiscard]] double curvature_radius() const override { return sphere_.radius; }
  [[nodiscard]] Chords chords(const Line& line) const override {
    return chords_within(line, [&](const Vec3& point) {
      return Distance{norm(point - sphere_.center) - sphere_.radius, point - sphere_.center};
    });
  }

 private:
  [[nodiscard]] Overlap classify_near(const Bounds& box) const override {
    Vec3 nearest;
    Vec3 farthest;
    for (int a = 0; a < 3; ++a) {
      nearest[a] = std::clamp(sphere_.center[a], box[a].low, box[a].high);
      farthest[a] = sphere_.center[a] < box[a].middle() ? box[a].high : box[a].low;
    }
    if (!contains(nearest)) return Overlap::outside;
    return contains(farthest) ? Overlap::inside : Overlap::cut;
  }

  Sphere sphere_;
};

class CylinderShape final : public Shape {
 public:
  CylinderShape(const Cylinder& cylinder, const Bounds& bounds)
      : Shape(bounds),
        centre_(0.5 * (cylinder.from + cylinder.to)),
        axis_(unit_or_zero(cylinder.to - cylinder.from)),
        half_length_(norm(cylinder.to - cylinder.from) / 2),
        radius_(cylinder.radius) {}

  [[nodiscard]] bool contains(const Vec3& point) const override {
    // A box that ends on a flat end is inside, whichever way its corners round.
    return std::abs(height(point)) <= half_length_ * (1 + 1e-12) && norm(radial(point)) <= radius_;
  }
  [[nodiscard]] Cover cover(const Bounds& box) const override {
    const double along = height(middle(box));
    const double between_ends = part_behind_plane(size(box), axis_, half_length_ - along) -
                                part_behind_plane(size(box), axis_, -half_length_ - along);
    const Cover side = round_cover(box, radial(middle(box)), radius_, axis_);
    const bool end_cuts_more = std::abs(between_ends - 0.5) < std::abs(side.fraction - 0.5);
    return {between_ends * side.fraction,
            end_cuts_more ? std::copysign(1.0, along) * axis_ : side.normal};
  }
  [[nodiscard]] double curvature_radius() const override { return radius_; }
  [[nodiscard]] Chords chords(const Line& line) const override {
    return common(chords_in_slab(line, axis_, -dot(centre_, axis_), {-half_length_, half_length_}),
                  chords_within(line, [&](const Vec3& point) {
                    return Distance{norm(radial(point)) - radius_, radial(point)};
                  }));
  }

 private:
  [[nodiscard]] double height(const Vec3& point) const { return dot(point - centre_, axis_); }
  [[nodiscard]] Vec3 radial(const Vec3& point) const {
    return point - centre_ - height(point) * axis_;
  }

  [[nodiscard]] Overlap classify_near(const Bounds& box) const override {
    const auto reach = [&](const Vec3& v) { return dot(size(box), absolute(v)) / 2; };
    const Vec3 outward = radial(middle(box));
    if (std::abs(height(middle(box))) - reach(axis_) > half_length_ ||
        norm(outward) - reach(unit_or_zero(outward)) > radius_) {
      return Overlap::outside;
    }
    return convex_overlap(*this, box);
  }

  Vec3 centre_;
  Vec3 axis_;
  double half_length_;
  double radius_;
};

std::unique_ptr<Shape> shape_of(const Box& box, const Fit& fit) {
  return std::make_unique<BoxShape>(fit.snap(bounds_between(box.min, box.max)));
}

std::unique_ptr<Shape> shape_of(const Sphere& sphere, const Fit& fit) {
  return std::make_unique<SphereShape>(sphere, fit.snap(bounds_of(sphere)));
}

std::unique_ptr<Shape> shape_of(Cylinder cylinder, const Fit& fit) {
  const Vec3 axis = unit_or_zero(cylinder.to - cylinder.from);
  Vec3 min;
  Vec3 max;
  for (int a = 0; a < 3; ++a) {
    if (fit.grid != nullptr) {
      cylinder.from[a] = (*fit.grid)[a].snap(cylinder.from[a]);
      cylinder.to[a] = (*fit.grid)[a].snap(cylinder.to[a]);
    }
    const double rim = cylinder.radius * std::hypot(axis[(a + 1) % 3], axis[(a + 2) % 3]);
    min[a] = std::min(cylinder.from[a], cylinder.to[a]) - rim;
    max[a] = std::max(cylinder.from[a], cylinder.to[a]) + rim;
  }
  return std::make_unique<CylinderShape>(cylinder, fit.snap(bounds_between(min, max)));
}

std::unique_ptr<Shape> shape_of(const Extrusion& extrusion, const Fit& fit) {
  return std::make_unique<ExtrudedShape>(extrusion, fit);
}

std::unique_ptr<Shape> shape_of(const Faceted& faceted, const Fit& fit) {
  return std::make_unique<FacetedShape>(faceted, fit);
}

}  // namespace

Overlap Shape::classify(const Bounds& box) const {
  for (int a = 0; a < 3; ++a) {
    const Interval& own = bounds_[a];
    const bool apart =
        own.flat() ? !box[a].contains(own.low) : box[a].high <= own.low || box[a].low >= own.high;
    if (apart) return Overlap::outside;
  }
  return classify_near(box);
}

std::unique_ptr<Shape> make_shape(const Solid& solid, const Fit& fit) {
  return std::visit([&](const auto& each) { return shape_of(each, fit); }, solid);
}

std::unique_ptr<Shape> make_shape(const Solid& solid, const std::vector<Solid>& cutouts,
                                  const Vec3& offset, const Fit& fit) {
  auto whole = make_shape(moved(solid, offset), fit);
  if (cutouts.empty()) return whole;
  std::vector<std::unique_ptr<Shape>> taken;
  taken.reserve(cutouts.size());
  // A thicker skin, so that a flat cutout goes right through a sheet.
  for (const Solid& cutout : cutouts) {
    taken.push_back(make_shape(moved(cutout, offset), {fit.grid, 4 * fit.skin}));
  }
  return std::make_unique<DifferenceShape>(std::move(whole), std::move(taken));
}

// normal · x is a sum of d evenly spread variables of widths wₐ, whose distribution function is
//   Σ over corners (−1)^corner max(0, t − corner · w)^d / (d! Π wₐ)
double part_behind_plane(const Vec3& size, const Vec3& normal, double offset) {
  Vec3 widths;
  for (int a = 0; a < 3; ++a) widths[a] = std::abs(normal[a]) * size[a];
  std::ranges::sort(widths, std::greater{});
  // The formula cancels badly for a width far below the others, which then hardly matters.
  unsigned dimensions = 0;
  double total = 0;
  double divisor = 1;
  for (; dimensions < 3 && widths[dimensions] > 1e-5 * widths[0]; ++dimensions) {
    total += widths[dimensions];
    divisor *= widths[dimensions] * (dimensions + 1);
  }
  const double t = offset + total / 2;
  if (t >= total) return 1;
  if (t <= 0) return 0;
  double sum = 0;
  for (unsigned corner = 0; corner < 1U << dimensions; ++corner) {
    double depth = t;
    for (unsigned a = 0; a < dimensions; ++a) depth -= (corner >> a & 1) * widths[a];
    if (depth <= 0) continue;
    double term = std::popcount(corner) % 2 == 0 ? 1 : -1;
    for (unsigned a = 0; a < dimensions; ++a) term *= depth;
    sum += term;
  }
  return std::clamp(sum / divisor, 0.0, 1.0);
}

}  // namespace yeescope
