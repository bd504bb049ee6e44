#include "plan/tile_choice.h"

#include <algorithm>
#include <limits>

namespace yeescope {
namespace {

// Tiles that march for longer drift apart, and then miss each other's halos in the L2 cache.
constexpr int kPacksInLine = 128 / kGpuPackBytes;

// The fewest tiles of at most `span` places that cover an axis, made as equal as they can be.
TileAxis divide_axis(int count, int span, int halo) {
  if (count <= span) return {count, count, 0};
  if (span <= 2 * halo) return {};
  return {count, divide_up(count, divide_up(count, span - 2 * halo)), halo};
}

int most_threads(int steps, const DeviceInfo& device) {
  constexpr Index kUsualSharedBytes = 99 << 10;
  const Index bytes = device.shared_bytes > 0 ? device.shared_bytes : kUsualSharedBytes;
  const Index warps = bytes / shelf_bytes_per_thread(steps) / kWarpThreads;
  return static_cast<int>(std::clamp<Index>(warps * kWarpThreads, 128, kMaxTileThreads));
}

}  // namespace

Tiling choose_tiling(const Layout& layout, int planes, int steps, int value_bytes,
                     const DeviceInfo& device) {
  const auto env = [](const char* n, int d) {
    const char* v = getenv(n);
    return v ? atoi(v) : d;
  };  // TMP
  const int kLongestMarch = env("YM", 64);
  const int YZ = env("YZ", 0);                                                // TMP
  const int threads = std::min(env("YT", 512), most_threads(steps, device));  // TMP
  const int width = kGpuPackBytes / value_bytes;
  const int packs = divide_up(layout.depth, width);
  // Each step spoils one cell at each end of a tile, and the last pack of a row may hold only one.
  const int z_halo = (layout.depth - 1) % width + 1 < steps ? steps : 1;

  Tiling best;
  Index least = std::numeric_limits<Index>::max();
  const auto consider = [&](TileAxis z) {
    const TileAxis y = divide_axis(layout.rows, threads / z.span(), steps);
    if (y.count == 0) return;
    for (int march = 1; march <= std::min(planes, kLongestMarch); ++march) {
      const Index tiles = Index{y.tiles()} * z.tiles() * divide_up(planes, march);
      const Index time =
          divide_up<Index>(tiles, device.processors * (512 / threads)) * (march + 2 * steps);
      if (time > least) continue;
      least = time;
      best = {y, z, march, env("YU", 7)};
    }
  };
  if (YZ > 0 && YZ < packs) {
    consider({packs, YZ, z_halo});
    return best;
  }  // TMP
  // Rows of whole sectors of 32 bytes.
  for (int owned = kPacksInLine; owned < std::min(packs, threads); owned += 2) {
    consider({packs, owned, z_halo});
  }
  if (packs <= threads) consider({packs, packs, 0});
  return best;
}

}  // namespace yeescope
