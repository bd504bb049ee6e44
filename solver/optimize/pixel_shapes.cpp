#include "optimize/pixel_shapes.h"

#include <map>
#include <utility>

namespace yeescope {
namespace {

using Pixel = std::array<int, 3>;

bool is_filled(const DesignRegion& region, std::span<const double> pixels, const Pixel& at) {
  Index place = 0;
  for (int a = 0; a < 3; ++a) {
    if (at[a] < 0 || at[a] >= region.pixels()[a]) return false;
    place = place * region.pixels()[a] + at[a];
  }
  return pixels[place] > 0.5;
}

void add_face(const DesignRegion& region, const Pixel& at, int normal, int side, double unit,
              std::vector<Triangle>& triangles) {
  const auto corner = [&](int u, int v) {
    Pixel ends{};
    ends[normal] = side;
    ends[(normal + 1) % 3] = side == 1 ? u : v;
    ends[(normal + 2) % 3] = side == 1 ? v : u;
    Vec3 point;
    for (int a = 0; a < 3; ++a) point[a] = region.pixel(a, at[a] + ends[a]).low / unit;
    return point;
  };
  triangles.push_back({corner(0, 0), corner(1, 0), corner(1, 1)});
  triangles.push_back({corner(0, 0), corner(1, 1), corner(0, 1)});
}

}  // namespace

// Each run along y widens the rectangle before it along x, if that has the same ends.
std::vector<gdsii::Rectangle> rectangles_of(const DesignRegion& region,
                                            std::span<const double> pixels) {
  std::vector<gdsii::Rectangle> rectangles;
  for (int k = 0; k < region.pixels()[2]; ++k) {
    std::map<std::pair<int, int>, std::size_t> open;
    for (int i = 0; i < region.pixels()[0]; ++i) {
      const auto before = std::exchange(open, {});
      const Interval x = region.pixel(0, i);
      for (int j = 0; j < region.pixels()[1]; ++j) {
        const int first = j;
        while (is_filled(region, pixels, {i, j, k})) ++j;
        if (j == first) continue;
        const auto same = before.find({first, j});
        if (same == before.end()) {
          rectangles.push_back({k + 1, {x.low, region.pixel(1, first).low}});
        }
        const std::size_t own = same == before.end() ? rectangles.size() - 1 : same->second;
        rectangles[own].high = {x.high, region.pixel(1, j).low};
        open[{first, j}] = own;
      }
    }
  }
  return rectangles;
}

std::vector<Triangle> surface_of(const DesignRegion& region, std::span<const double> pixels,
                                 double unit) {
  const auto [width, rows, depth] = region.pixels();
  std::vector<Triangle> triangles;
  for (int n = 0; n < region.size(); ++n) {
    const Pixel at{n / depth / rows, n / depth % rows, n % depth};
    for (int face = 0; face < 6 && is_filled(region, pixels, at); ++face) {
      Pixel beyond = at;
      beyond[face / 2] += 2 * (face % 2) - 1;
      if (is_filled(region, pixels, beyond)) continue;
      add_face(region, at, face / 2, face % 2, unit, triangles);
    }
  }
  return triangles;
}

}  // namespace yeescope
