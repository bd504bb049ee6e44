// How the fused sweep of a GPU deals a plane out to its threads.
#pragma once

#include "kernels/layout.h"

namespace yeescope {

inline constexpr int kMaxTileThreads = 512;
inline constexpr int kGpuPackBytes = 16;

/// How tiles divide one axis: y into rows, or z into packs.
struct TileAxis {
  int count = 0;  ///< Rows or packs on the axis.
  int owned = 0;  ///< By one tile.
  int halo = 0;   ///< Recomputed on each side. A tile that spans the axis has none, and wraps.

  [[nodiscard]] constexpr int tiles() const { return divide_up(count, owned); }
  [[nodiscard]] constexpr int span() const { return owned + 2 * halo; }
  /// The row or pack at a place in a tile, before wrapping.
  [[nodiscard]] constexpr int unwrapped(int tile, int place) const {
    return tile * owned + place - halo;
  }
  [[nodiscard]] constexpr int index(int tile, int place) const {
    return (unwrapped(tile, place) + count * halo) % count;
  }
  [[nodiscard]] constexpr bool owns(int tile, int place) const {
    return place >= halo && place < halo + owned && unwrapped(tile, place) < count;
  }
  /// False for what overhangs the axis by more than the halo, in the last tile.
  [[nodiscard]] constexpr bool needs(int tile, int place) const {
    return unwrapped(tile, place) < count + halo;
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

  [[nodiscard]] constexpr int threads() const { return y.span() * z.span(); }
  [[nodiscard]] constexpr int slot(int row, int pack) const { return row * z.span() + pack; }

  /// The z halos go to the last threads, so that the other warps read and write whole lines.
  [[nodiscard]] constexpr TilePlace place(int thread) const {
    const int extra = thread - y.span() * z.owned;
    if (extra < 0) return {thread / z.owned, z.halo + thread % z.owned};
    const int side = extra % (2 * z.halo);
    return {extra / (2 * z.halo), side < z.halo ? side : side + z.owned};
  }
};

}  // namespace yeescope
