#pragma once

#include <vector>

#include "helmholtz/kernels/surface.h"
#include "mesh/space.h"

namespace yeescope::helmholtz {

/// A room's wall in patches. Its lengths are from its middle, and in a unit near its size, so that
/// float32 serves a room of any size.
class Wall {
 public:
  /// A wall with no `patches` of its own gets enough for a wavelength, in metres. Throws
  /// `InputError`.
  Wall(const Room& room, double wavelength);

  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] Point from_metres(const Vec3& point) const {
    return (1 / unit_) * (point - middle_);
  }
  [[nodiscard]] Vec3 in_metres(const Point& point) const { return middle_ + unit_ * point; }
  /// Half the sides of the box round it.
  [[nodiscard]] const Point& radii() const { return shape_.radii; }

  [[nodiscard]] const WallShape& shape() const { return shape_; }
  [[nodiscard]] int patch_count() const { return static_cast<int>(centres_.size()); }
  /// By patch, then u, then v.
  [[nodiscard]] const std::vector<Target>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<double>& areas() const { return areas_; }
  /// A ball round each patch.
  [[nodiscard]] const std::vector<Point>& centres() const { return centres_; }
  [[nodiscard]] const std::vector<double>& reaches() const { return reaches_; }
  /// That of the longest side of any patch.
  [[nodiscard]] double longest_side() const { return longest_side_; }
  [[nodiscard]] WallPoint at(int patch, double u, double v) const {
    return wall_point(shape_, nodes_.data(), patch, u, v);
  }

  struct Depth {
    double distance = 0;  ///< From the wall; negative outside. Far from it, this is rough.
    double reach = 0;     ///< Of the nearest patch.

    /// Nearer than this, the quadtree would not get to the point.
    [[nodiscard]] bool inside() const { return distance > 1e-5 * reach; }
  };
  [[nodiscard]] Depth depth_of(const Point& point) const;

 private:
  void take_shape(const Vec3& centre, const Vec3& radii, int exponent, const Room& room,
                  double wavelength);
  void take_file(const FileWall& file, const Room& room);
  void lay_nodes(int patches);
  void face_outwards();
  [[nodiscard]] Index nearest_node(const Point& point) const;

  Vec3 middle_{};
  double unit_ = 1;
  WallShape shape_;
  std::vector<Target> nodes_;
  std::vector<double> areas_;
  std::vector<Point> centres_;
  std::vector<double> reaches_;
  double longest_side_ = 0;
};

}  // namespace yeescope::helmholtz
