// A design's pixels, from what is given or optimised to what is meshed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mesh/grid.h"

namespace yeescope {

/// For each design, how much of its second material each pixel has, z fastest.
using Densities = std::vector<std::vector<double>>;

/// A density is filtered, mirrored in the scene's planes of symmetry, and then projected.
class DesignRegion {
 public:
  /// Throws `InputError`.
  DesignRegion(const SceneSpec& scene, int number, const Grid& grid);

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const std::array<int, 3>& pixels() const { return pixels_; }
  [[nodiscard]] Index size() const { return Index{pixels_[0]} * pixels_[1] * pixels_[2]; }
  /// The scene's density, before the filter.
  [[nodiscard]] const std::vector<double>& given() const { return given_; }
  [[nodiscard]] Interval pixel(int axis, int n) const;
  /// The one that holds a coordinate, or the nearest.
  [[nodiscard]] int pixel_at(int axis, double x) const;

  /// An infinite sharpness leaves only 0 and 1. By default it is the scene's.
  [[nodiscard]] std::vector<double> meshed(std::span<const double> density,
                                           std::optional<double> sharpness = {}) const;
  /// Turns the slopes of something with respect to `meshed` into those with respect to `density`.
  [[nodiscard]] std::vector<double> pull_back(std::span<const double> density,
                                              std::optional<double> sharpness,
                                              std::vector<double> slopes) const;

  /// Calls `visit(pixel, share)` for the pixels along an axis in a cell's pieces. The shares are of
  /// the part of the cell that lies in the region.
  template <class Visit>
  void for_each_share(int axis, const std::array<Interval, 2>& pieces, const Visit& visit) const {
    const Interval& whole = bounds_[axis];
    const double inside = whole.overlap(pieces[0]) + whole.overlap(pieces[1]);
    for (const Interval& piece : pieces) {
      if (whole.overlap(piece) == 0) continue;
      const int last = pixel_at(axis, piece.high);
      for (int n = pixel_at(axis, piece.low); n <= last; ++n) {
        const double share = pixel(axis, n).overlap(piece) / inside;
        if (share > kSliver) visit(n, share);
      }
    }
  }

 private:
  /// What rounding leaves of a pixel in a cell that it only touches.
  static constexpr double kSliver = 1e-12;

  struct FilterTap {
    std::array<int, 3> offset{};
    double weight = 0;
  };

  void lay_filter(double radius, const std::string& path);
  [[nodiscard]] std::vector<double> convolved(std::span<const double> values) const;
  [[nodiscard]] std::vector<double> mirrored(std::vector<double> values) const;
  [[nodiscard]] std::vector<double> filtered(std::span<const double> density) const;

  Bounds bounds_;
  std::array<int, 3> pixels_{};
  std::array<bool, 3> wraps_{};
  std::array<bool, 3> mirrors_{};
  double sharpness_;
  double threshold_;
  std::vector<FilterTap> taps_;
  std::vector<double> totals_;  // of the taps that lie in the region, for each pixel
  std::vector<double> given_;
};

}  // namespace yeescope
