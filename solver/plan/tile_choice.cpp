#include "plan/tile_choice.h"

#include <algorithm>
#include <limits>

namespace yeescope {
namespace {

// Tiles that march for longer drift apart, and then miss each other's halos in the L2 cache.
constexpr int kLongestMarch = 16;
constexpr int kPacksInLine = 128 / kGpuPackBytes;

// The fewest tiles of at most `span` places that cover an axis, made as equal as they can be.
TileAxis divide_axis(int count, int span, int halo) {
  if (count <= span) return {count, count, 0};
  if (span <= 2 * halo) return {};
  return {count, divide_up(count, divide_up(count, span - 2 * halo)), halo};
}

}  // namespace

Tiling choose_tiling(const Layout& layout, int planes, int steps, int value_bytes,
                     int multiprocessors) {
  const int width = kGpuPackBytes / value_bytes;
  const int packs = divide_up(layout.depth, width);
  // Each step spoils one cell at each end of a tile, and the last pack of a row may hold only one.
  const int z_halo = (layout.depth - 1) % width + 1 < steps ? steps : 1;

  Tiling best;
  Index least = std::numeric_limits<Index>::max();
  const auto consider = [&](TileAxis z) {
    const TileAxis y = divide_axis(layout.rows, kMaxTileThreads / z.span(), steps);
    if (y.count == 0) return;
    for (int march = 1; march <= std::min(planes, kLongestMarch); ++march) {
      const Index tiles = Index{y.tiles()} * z.tiles() * divide_up(planes, march);
      const Index time = divide_up<Index>(tiles, multiprocessors) * (march + 2 * steps);
      if (time > least) continue;
      least = time;
      best = {y, z, march};
    }
  };
  for (int owned = 2 * kPacksInLine; owned < std::min(packs, kMaxTileThreads);
       owned += kPacksInLine) {
    consider({packs, owned, z_halo});
  }
  if (packs <= kMaxTileThreads) consider({packs, packs, 0});
  return best;
}

}  // namespace yeescope
