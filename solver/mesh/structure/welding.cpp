#include "mesh/structure/welding.h"

#include <numeric>
#include <tuple>

#include "mesh/structure/box_tree.h"

namespace yeescope {
namespace {

void close_cracks(Surface& surface) {
  // Of the largest coordinate: a few units of a float's last place.
  constexpr double kRounding = 1e-6;
  std::vector<bool> open(surface.points.size());
  for_each_edge(sides_of(surface), [&](std::span<const Side> sides) {
    if (sides.size() % 2 == 1) open[sides[0].low] = open[sides[0].high] = true;
  });
  double largest = 0;
  std::vector<std::uint32_t> loose;
  std::vector<Bounds> places;
  for (std::uint32_t n = 0; n < open.size(); ++n) {
    largest = std::max(largest, std::ranges::max(absolute(surface.points[n])));
    if (!open[n]) continue;
    loose.push_back(n);
    places.push_back(bounds_between(surface.points[n], surface.points[n]));
  }
  if (loose.empty()) return;
  const BoxTree tree(places);
  std::vector<std::uint32_t> joined(open.size());
  std::iota(joined.begin(), joined.end(), 0);
  for (std::uint32_t n = 0; n < loose.size(); ++n) {
    if (joined[loose[n]] != loose[n]) continue;
    const Bounds near = widened(places[n], kRounding * largest * Vec3{1, 1, 1});
    tree.for_each_near(near, [&](std::uint32_t other) {
      if (other > n && meet(near, places[other])) joined[loose[other]] = loose[n];
    });
  }
  for (auto& triangle : surface.triangles) {
    for (std::uint32_t& corner : triangle) corner = joined[corner];
  }
  sort_triangles(surface);
}

}  // namespace

std::vector<Side> sides_of(const Surface& surface) {
  // A counting sort on the low point leaves only a handful to compare.
  std::vector<std::uint32_t> ends(surface.points.size() + 1);
  for (const auto& t : surface.triangles) {
    for (int n = 0; n < 3; ++n) ++ends[std::min(t[n], t[(n + 1) % 3]) + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Side> sides(3 * surface.triangles.size());
  for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
    const auto& t = surface.triangles[triangle];
    for (int n = 0; n < 3; ++n) {
      const auto [low, high] = std::minmax(t[n], t[(n + 1) % 3]);
      sides[ends[low]++] = {low, high, triangle, low == t[n]};
    }
  }
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    std::ranges::sort(std::span(sides).subspan(begin, end - begin), {}, &Side::high);
    begin = end;
  }
  return sides;
}

void sort_triangles(Surface& surface) {
  std::erase_if(surface.triangles,
                [](const auto& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
  for (auto& t : surface.triangles) std::ranges::rotate(t, std::ranges::min_element(t));
  std::ranges::sort(surface.triangles, {}, [](const auto& t) {
    return std::pair(std::uint64_t{t[0]} << 32 | t[1], t[2]);
  });
}

Surface join_equal_corners(const std::vector<Triangle>& triangles) {
  std::vector<std::pair<Vec3, std::uint32_t>> corners;
  corners.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) {
    for (const Vec3& corner : triangle) corners.emplace_back(corner, corners.size());
  }
  std::ranges::sort(corners, [](const auto& first, const auto& second) {
    const auto& [a, b] = std::tie(first.first, second.first);
    if (a[0] != b[0]) return a[0] < b[0];
    return a[1] != b[1] ? a[1] < b[1] : a[2] < b[2];
  });
  Surface surface;
  surface.triangles.resize(triangles.size());
  for (const auto& [point, corner] : corners) {
    if (surface.points.empty() || surface.points.back() != point) surface.points.push_back(point);
    surface.triangles[corner / 3][corner % 3] = surface.points.size() - 1;
  }
  sort_triangles(surface);
  return surface;
}

Surface weld(const std::vector<Triangle>& triangles) {
  Surface surface = join_equal_corners(triangles);
  close_cracks(surface);
  return surface;
}

}  // namespace yeescope
