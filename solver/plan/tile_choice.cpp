#include "plan/tile_choice.h"

#include <algorithm>
#include <limits>

namespace yeescope {
namespace {

// Tiles that march for longer drift apart, and then miss each other's halos in the L2 cache.
constexpr int kLongestMarch = 40;
// Shared memory is carved out of the L1 cache, of which any more would leave Hopper too little.
constexpr Index kMostSharedBytes = 195 << 10;
constexpr int kPacksInLine = 128 / kGpuPackBytes;

// The fewest tiles of at most `span` places that cover an axis, made as equal as they can be.
TileAxis divide_axis(int count, int span, int halo) {
  if (count <= span) return {count, count, 0};
  if (span <= 2 * halo) return {};
  return {count, divide_up(count, divide_up(count, span - 2 * halo)), halo};
}

// The first tile holds both ends of the axis, so that the others are clear of the layers. That also
// keeps a row's last pack, which may hold one cell where two steps need two, out of every halo.
TileAxis divide_rows(int packs, int owned) { return {packs, owned, 1, owned / 4 * 2}; }

int most_in_layers(const TileAxis& axis, const Layers& layers, int width) {
  int most = 0;
  for (int tile = 0; tile < axis.tiles(); ++tile) {
    most = std::max(most, places_in_layers(axis, tile, layers, width));
  }
  return most;
}

// The tile of as many rows as there are threads and shared memory for. It has none if none fits.
Tiling tallest_tile(const Layout& layout, const TileAxis& z, int width, int steps, Index bytes) {
  const int packs_in_layers = most_in_layers(z, layout.layers[2], width);
  const Index threads = std::min<Index>(kMaxTileThreads, bytes / shelf_bytes_per_thread(steps));
  for (auto rows = static_cast<int>(threads / z.span());;) {
    Tiling tiling{divide_axis(layout.rows, rows, steps), z};
    if (tiling.y.count == 0) return tiling;
    rows = tiling.y.span();
    tiling.berths =
        most_in_layers(tiling.y, layout.layers[1], 1) * z.span() + packs_in_layers * rows;
    if (tiling.shared_bytes(steps) <= bytes) return tiling;
    --rows;
  }
}

}  // namespace

Index shared_bytes_of(const DeviceInfo& device) {
  constexpr Index kUsual = 99 << 10;
  return device.shared_bytes > 0 ? device.shared_bytes : kUsual;
}

int places_in_layers(const TileAxis& axis, int tile, const Layers& layers, int width) {
  const int first = axis.unwrapped(tile, 0) - axis.shift;
  const bool wraps = first < 0 || axis.unwrapped(tile, axis.span()) > axis.count;
  if (!wraps && !layers.meets({first * width, (first + axis.span()) * width})) return 0;
  int inside = 0;
  for (int place = 0; place < axis.span(); ++place) {
    inside += layers.contains(axis.index(tile, place) * width) ? 1 : 0;
  }
  return inside;
}

Tiling choose_tiling(const Layout& layout, int planes, int steps, int value_bytes,
                     const DeviceInfo& device) {
  const Index bytes = std::min(kMostSharedBytes, shared_bytes_of(device));
  const int width = kGpuPackBytes / value_bytes;
  const int packs = divide_up(layout.depth, width);

  Tiling best;
  double least = std::numeric_limits<double>::max();
  const auto consider = [&](TileAxis z) {
    Tiling tiling = tallest_tile(layout, z, width, steps, bytes);
    if (tiling.y.count == 0) return;
    for (tiling.planes = 1; tiling.planes <= std::min(planes, kLongestMarch); ++tiling.planes) {
      const Index tiles = Index{tiling.y.tiles()} * z.tiles() * divide_up(planes, tiling.planes);
      const double waves = static_cast<double>(tiles) / device.processors;
      // Tiles end at different times, so the last ones leave processors idle for about a wave.
      const double time = (waves <= 1 ? 1 : waves + 1) * (tiling.planes + 2 * steps);
      if (time > least) continue;
      least = time;
      best = tiling;
    }
  };
  // Rows of whole sectors of 32 bytes.
  for (int owned = kPacksInLine; owned < std::min(packs, kMaxTileThreads); owned += 2) {
    consider(divide_rows(packs, owned));
  }
  if (packs <= kMaxTileThreads) consider({packs, packs, 0});
  return best;
}

}  // namespace yeescope
