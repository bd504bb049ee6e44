// How the fused sweep of a GPU deals a plane out to its threads.
#pragma once

#include <algorithm>

#include "kernels/layout.h"

namespace yeescope {

inline constexpr int kMaxTileThreads = 512;
inline constexpr int kGpuPackBytes = 16;
inline constexpr int kWarpThreads = 32;

/// The planes of one field that a tile keeps in shared memory: see backend/cuda/shelves.cuh.
constexpr int tile_shelves(int steps) { return steps + 4; }
constexpr int shelf_bytes_per_thread(int steps) { return tile_shelves(steps) * 3 * kGpuPackBytes; }

/// A thread in the y or z layers also has a berth there, for that axis's CPML memory: four packs
/// for each step of a sweep. Berths come in groups, which span the banks.
inline constexpr int kBerthsInGroup = 8;
constexpr int berth_bytes(int steps) { return steps * 4 * kGpuPackBytes; }

/// How tiles divide one axis: y into rows, or z into packs.
struct TileAxis {
  int count = 0;  ///< Rows or packs on the axis.
  int owned = 0;  ///< By one tile.
  int halo = 0;   ///< Recomputed on each side. A tile that spans the axis has none, and wraps.
  int shift = 0;  ///< The first tile starts this far before the axis, at its other end.

  [[nodiscard]] constexpr int tiles() const { return divide_up(count, owned); }
  [[nodiscard]] constexpr int span() const { return owned + 2 * halo; }
  /// The row or pack at a place in a tile, before wrapping.
  [[nodiscard]] constexpr int unwrapped(int tile, int place) const {
    return tile * owned + place - halo;
  }
  /// What overhangs the axis by more than the halo repeats the last place, which is in cache.
  [[nodiscard]] constexpr int index(int tile, int place) const {
    return (std::min(unwrapped(tile, place), count + halo - 1) - shift + count * halo) % count;
  }
  [[nodiscard]] constexpr bool owns(int tile, int place) const {
    return place >= halo && place < halo + owned && unwrapped(tile, place) < count;
  }
  [[nodiscard]] constexpr int next(int place) const { return place + 1 == span() ? 0 : place + 1; }
  [[nodiscard]] constexpr int previous(int place) const {
    return (place == 0 ? span() : place) - 1;
  }
};

/// A thread's place in its tile.
struct TilePlace {
  int row = 0;
  int pack = 0;
};

struct Tiling {
  TileAxis y;
  TileAxis z;
  int planes = 0;  ///< How far one tile marches along x.
  int berths = 0;  ///< The most that any tile needs.

  [[nodiscard]] constexpr int threads() const { return y.span() * z.span(); }
  [[nodiscard]] constexpr int shelf_bytes(int steps) const {
    return round_up(threads(), kWarpThreads) * shelf_bytes_per_thread(steps);
  }
  [[nodiscard]] constexpr int shared_bytes(int steps) const {
    return shelf_bytes(steps) + round_up(berths, kBerthsInGroup) * berth_bytes(steps);
  }

  /// The z halos go to the last threads, so that the other warps read and write whole lines.
  [[nodiscard]] constexpr TilePlace place(int thread) const {
    const int extra = thread - y.span() * z.owned;
    if (extra < 0) return {thread / z.owned, z.halo + thread % z.owned};
    const int side = extra % (2 * z.halo);
    return {extra / (2 * z.halo), side < z.halo ? side : side + z.owned};
  }
  [[nodiscard]] constexpr int thread_at(int row, int pack) const {
    if (pack >= z.halo && pack < z.halo + z.owned) return row * z.owned + pack - z.halo;
    return y.span() * z.owned + row * 2 * z.halo + (pack < z.halo ? pack : pack - z.owned);
  }
};

}  // namespace yeescope
