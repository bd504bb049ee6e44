#include "plan/tile_work.h"

#include <algorithm>

#include "plan/tile_choice.h"

namespace yeescope {
namespace {

// The share of an axis's tiles that keep clear of its layers. A place holds `width` cells.
double clear_share(const TileAxis& axis, const Layers& layers, int width) {
  int clear = 0;
  for (int tile = 0; tile < axis.tiles(); ++tile) {
    clear += places_in_layers(axis, tile, layers, width) == 0 ? 1 : 0;
  }
  return static_cast<double>(clear) / axis.tiles();
}

double layered_share(const Layout& layout, const Tiling& tiling, IndexRange planes, int steps) {
  int marches = 0;
  int clear = 0;
  for (int first = planes.begin; first < planes.end; first += tiling.planes, ++marches) {
    const int end = std::min(first + tiling.planes, planes.end);
    clear += layout.layers[0].meets({first - steps, end + steps}) ? 0 : 1;
  }
  const int pack = divide_up(layout.depth, tiling.z.count);
  return 1 - clear_share(tiling.y, layout.layers[1], 1) *
                 clear_share(tiling.z, layout.layers[2], pack) * clear / marches;
}

Tally tile_tally(double planes_in_sweep, double layered, const Sweeping& sweeping) {
  Tally work;
  const double planes = planes_in_sweep * sweeping.model->field_sets;
  // A tile has half as many cells in float64, but its plane takes longer all the same.
  const double slowness = value_bytes(*sweeping.model) == 8 ? 1.2 : 1;
  work[Work::tiles] = planes * sweeping.sweeps * slowness;
  if (sweeping.steps > 1) work[Work::second_step] = planes * (1 - sweeping.sweeps) * slowness;
  work[Work::layer_tiles] = planes * layered * (sweeping.steps > 1 ? 1 : sweeping.sweeps);
  return work;
}

// The kernel takes all the registers that kMaxTileThreads threads can have.
Index tiles_at_once(const Tiling& tiling, const Sweeping& sweeping) {
  const Index by_memory = shared_bytes_of(*sweeping.device) / tiling.shared_bytes(sweeping.steps);
  const Index by_registers = kMaxTileThreads / round_up(tiling.threads(), kWarpThreads);
  return sweeping.device->processors * std::min(by_memory, by_registers);
}

}  // namespace

Tally launch_tile_work(const Sweeping& sweeping, const ShardPlan& shard, IndexRange planes) {
  const int steps = sweeping.steps;
  const Tiling& tiling = shard.tilings[steps - 1];
  const int marches = divide_up(planes.size(), tiling.planes);
  const Index tiles = Index{tiling.y.tiles()} * tiling.z.tiles() * marches;
  const Index waves = divide_up(tiles, tiles_at_once(tiling, sweeping));
  const double length = static_cast<double>(planes.size()) / marches + 2 * steps;
  // One wave takes as long as its slowest tile.
  const double share = layered_share(shard.layout, tiling, planes, steps);
  const double layered = std::min(1.0, share + (share > 0 ? 1.0 / static_cast<double>(waves) : 0));
  Tally work = tile_tally(static_cast<double>(waves) * length, layered, sweeping);
  const auto& poles = shard.media.poles;
  if (poles[kElectric].blocks + poles[kMagnetic].blocks > 0) {
    // Their kernel takes at least a wave of its own, after the others.
    work[Work::pole_tiles] = work[Work::tiles] / static_cast<double>(waves);
  }
  return work;
}

Tally plane_tile_work(const Sweeping& sweeping, const Layout& layout, const Tiling& tiling,
                      IndexRange planes) {
  const double waves = static_cast<double>(tiling.y.tiles()) * tiling.z.tiles() /
                       static_cast<double>(tiles_at_once(tiling, sweeping));
  const double length = planes.size() * (1 + 2.0 * sweeping.steps / tiling.planes);
  return tile_tally(waves * length, layered_share(layout, tiling, planes, sweeping.steps),
                    sweeping);
}

}  // namespace yeescope
