// Where a shard keeps its state. Each x plane is one contiguous record, so that any halo is a
// single copy:
//
//   Ey Ez Ex Hy Hz Hx | CPML memory of the y layers | CPML memory of the z layers
//
// Each component is `rows` rows along y of `pitch` values along z. The memory of the x layers is
// kept apart, since only the end slabs have any and it never crosses a cut.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/view.h"

namespace yeescope {

enum Field : std::uint8_t { kElectric, kMagnetic };

constexpr Field other(Field field) { return field == kElectric ? kMagnetic : kElectric; }

template <class T>
constexpr T divide_up(T count, T size) {
  return (count + size - 1) / size;
}

template <class T>
constexpr T round_up(T count, T size) {
  return divide_up(count, size) * size;
}

/// Ranges along z start and end on multiples of this, which every backend's pack width divides.
inline constexpr int kAlignment = 8;
/// Materials are looked up once for this many cells along z.
inline constexpr int kSegmentCells = 32;
inline constexpr int kMaxStepsPerSweep = 2;

/// The indices from `begin` up to, but not including, `end`.
struct IndexRange {
  int begin = 0;
  int end = 0;

  [[nodiscard]] constexpr int size() const { return end - begin; }
  [[nodiscard]] constexpr bool empty() const { return end <= begin; }
  [[nodiscard]] constexpr bool contains(int n) const { return n >= begin && n < end; }
  [[nodiscard]] constexpr bool meets(IndexRange other) const {
    return !empty() && other.begin < end && other.end > begin;
  }
};

/// The indices along one axis that have CPML memory.
struct Layers {
  IndexRange low{};
  IndexRange high{};

  [[nodiscard]] constexpr int size() const { return low.size() + high.size(); }
  [[nodiscard]] constexpr bool contains(int n) const { return low.contains(n) || high.contains(n); }
  [[nodiscard]] constexpr bool meets(IndexRange r) const { return low.meets(r) || high.meets(r); }
  [[nodiscard]] constexpr int slot(int n) const {
    return n < low.end ? n - low.begin : n - high.begin + low.size();
  }
};

/// A pack's plane in its shard, its row, and its first cell along z.
using Site = std::array<int, 3>;

struct Layout {
  int rows = 0;    ///< Stored indices along y. Row `rows` is row 0 again.
  int depth = 0;   ///< Stored indices along z, which wrap likewise.
  int pitch = 0;   ///< `depth`, padded with cells that stay zero.
  int area = 0;    ///< From one component to the next.
  int record = 0;  ///< From one plane to the next.
  std::array<Layers, 3> layers{};

  [[nodiscard]] constexpr int segments_per_row() const { return divide_up(pitch, kSegmentCells); }
  [[nodiscard]] constexpr Index row_index(const Site& site) const {
    return Index{site[0]} * rows + site[1];
  }
  [[nodiscard]] constexpr Index segment_index(const Site& site) const {
    return row_index(site) * segments_per_row() + site[2] / kSegmentCells;
  }

  /// The start of a component in a record. The y and z ones, which a curl needs across a cut, lead.
  [[nodiscard]] constexpr int component(Field field, int axis) const {
    return (3 * field + (axis + 2) % 3) * area;
  }
  [[nodiscard]] constexpr int cell(const Site& site) const { return site[1] * pitch + site[2]; }

  /// An axis has four arrays of CPML memory, two for each field, of this size in each plane.
  [[nodiscard]] constexpr int memory_size(int axis) const {
    if (axis == 0) return area;
    return axis == 1 ? layers[1].size() * pitch : rows * layers[2].size();
  }
  /// The place of a site's first CPML value in `Plane::memory(axis)`.
  [[nodiscard]] constexpr int memory(Field field, int axis, const Site& site) const {
    const int array = 2 * field * memory_size(axis);
    if (axis == 0) return array + cell(site);
    if (axis == 1) return 6 * area + array + layers[1].slot(site[1]) * pitch + site[2];
    return 6 * area + 4 * memory_size(1) + array + site[1] * layers[2].size() +
           layers[2].slot(site[2]);
  }
  [[nodiscard]] constexpr int x_memory_record() const { return 4 * memory_size(0); }
};

/// All the state of one x plane.
template <class Real>
struct Plane {
  Real* record = nullptr;
  Real* x_memory = nullptr;  ///< Null outside the x layers.

  [[nodiscard]] constexpr Real* memory(int axis) const { return axis == 0 ? x_memory : record; }
};

/// One copy of a shard's state, halo planes included.
template <class Real>
struct State {
  DeviceView<Real> records;
  DeviceView<Real> x_memory;

  [[nodiscard]] YEE_HOST_DEVICE Real* record(const Layout& layout, int i) const {
    return &records[Index{i} * layout.record];
  }
  [[nodiscard]] YEE_HOST_DEVICE Plane<Real> plane(const Layout& layout, int i) const {
    const Layers& layers = layout.layers[0];
    return {record(layout, i), layers.contains(i)
                                   ? &x_memory[Index{layers.slot(i)} * layout.x_memory_record()]
                                   : nullptr};
  }
};

}  // namespace yeescope
