#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <vector>

#include "mesh/structure/affine.h"

namespace yeescope {

/// Finds, among many items, those whose bounds meet a box.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const std::vector<Bounds>& items);

  /// Calls `found(item)` for those near `box`, and a few more, until it returns true. The box may
  /// shrink meanwhile.
  template <class Found>
  [[nodiscard]] bool any_near(const Bounds& box, const Found& found) const {
    Hull sought = Hull::inside_out(box);
    for (std::uint32_t n = 0; n + 1 < nodes_.size();) {
      const Node& node = nodes_[n];
      if (node.hull.misses(sought)) {
        n = node.after;
        continue;
      }
      ++n;
      for (std::uint32_t i = node.first; i < nodes_[n].first; ++i) {
        if (items_[i].hull.misses(sought)) continue;
        if (found(items_[i].number)) return true;
        sought = Hull::inside_out(box);
      }
    }
    return false;
  }

  template <class Visit>
  void for_each_near(const Bounds& box, const Visit& visit) const {
    std::ignore = any_near(box, [&](std::uint32_t item) {
      visit(item);
      return false;
    });
  }

  /// Those near `box`, and a few more, in rising order.
  [[nodiscard]] std::vector<std::uint32_t> all_near(const Bounds& box) const;

  /// Some item that is likely to be close to a point. There must be one.
  [[nodiscard]] std::uint32_t guess_nearest(const Vec3& point) const;

 private:
  /// Bounds as floats, which halves what a search reads. Rounding keeps their order, so boxes that
  /// meet still do.
  struct Hull {
    std::array<float, 6> sides{};  ///< The low corner, and the high one negated.

    static Hull of(const Bounds& b) {
      const auto side = [](double x) { return static_cast<float>(x); };
      return {{side(b[0].low), side(b[1].low), side(b[2].low), side(-b[0].high), side(-b[1].high),
               side(-b[2].high)}};
    }
    static Hull inside_out(const Bounds& b) {
      return of(bounds_between(high_corner(b), low_corner(b)));
    }
    /// Whether it lies clear of a box that is given inside out. One branch serves all six sides.
    [[nodiscard]] bool misses(const Hull& box) const {
      const auto beyond = std::bit_cast<std::array<std::uint64_t, 2>>(
          (four_from(0) > box.four_from(0)) | (four_from(2) > box.four_from(2)));
      return (beyond[0] | beyond[1]) != 0;
    }

    using Four [[gnu::vector_size(16)]] = float;
    [[nodiscard]] Four four_from(int first) const {
      Four four;
      std::memcpy(&four, &sides[first], sizeof four);
      return four;
    }
  };
  /// Nodes lie depth first, with one more to end them. A node's own items run up to the next one's
  /// `first`, so only a leaf has any.
  struct Node {
    Hull hull{};
    std::uint32_t after = 0;  ///< The next node that is not below this one.
    std::uint32_t first = 0;
  };
  struct Item {
    Hull hull;
    std::uint32_t number = 0;
  };
  struct Entry;

  Bounds build(const std::vector<Bounds>& items, std::vector<Entry>& entries, std::uint32_t first,
               std::uint32_t count);

  std::vector<Node> nodes_;
  std::vector<Item> items_;
};

}  // namespace yeescope
