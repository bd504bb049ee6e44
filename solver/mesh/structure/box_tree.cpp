#include "mesh/structure/box_tree.h"

#include <span>

namespace yeescope {

struct BoxTree::Entry {
  Vec3 centre;
  std::uint32_t item;
};

BoxTree::BoxTree(const std::vector<Bounds>& items) {
  std::vector<Entry> entries;
  entries.reserve(items.size());
  for (std::uint32_t n = 0; n < items.size(); ++n) entries.push_back({middle(items[n]), n});
  items_.reserve(items.size());
  if (!items.empty()) build(items, entries, 0, items.size());
  nodes_.push_back({.first = static_cast<std::uint32_t>(items.size())});
}

Bounds BoxTree::build(const std::vector<Bounds>& items, std::vector<Entry>& entries,
                      std::uint32_t first, std::uint32_t count) {
  constexpr std::uint32_t kLeafItems = 4;
  const std::span own = std::span(entries).subspan(first, count);
  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  Bounds bounds = kNowhere;
  if (count <= kLeafItems) {
    for (const Entry& entry : own) {
      enclose(bounds, items[entry.item]);
      items_.push_back({Hull::of(items[entry.item]), entry.item});
    }
  } else {
    Bounds centres = kNowhere;
    for (const Entry& entry : own) enclose(centres, entry.centre);
    const int axis = greatest_axis(size(centres));
    const std::uint32_t half = count / 2;
    std::ranges::nth_element(own, own.begin() + half, {},
                             [axis](const Entry& entry) { return entry.centre[axis]; });
    bounds = build(items, entries, first, half);
    enclose(bounds, build(items, entries, first + half, count - half));
  }
  nodes_[index] = {Hull::of(bounds), static_cast<std::uint32_t>(nodes_.size()), first};
  return bounds;
}

std::vector<std::uint32_t> BoxTree::all_near(const Bounds& box) const {
  std::vector<std::uint32_t> found;
  for_each_near(box, [&](std::uint32_t item) { found.push_back(item); });
  std::ranges::sort(found);
  return found;
}

std::uint32_t BoxTree::guess_nearest(const Vec3& point) const {
  const auto distance = [&](std::uint32_t n) {
    const std::array<float, 6>& sides = nodes_[n].hull.sides;
    Vec3 gap;
    for (int a = 0; a < 3; ++a) {
      gap[a] = std::max({0.0, sides[a] - point[a], sides[3 + a] + point[a]});
    }
    return dot(gap, gap);
  };
  std::uint32_t n = 0;
  while (nodes_[n].after > n + 1) {
    const std::uint32_t second = nodes_[n + 1].after;
    n = distance(n + 1) <= distance(second) ? n + 1 : second;
  }
  return items_[nodes_[n].first].number;
}

}  // namespace yeescope
