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

Tally tile_tally(double planes_in_sweep, double layered, int steps, const Model& model) {
  Tally work;
  const double planes = planes_in_sweep * model.field_sets / steps;
  // A tile has half as many cells in float64, but its plane takes longer all the same.
  work[Work::tiles] = planes * (value_bytes(model) == 8 ? 1.5 : 1);
  if (steps == 1) return work;
  work[Work::second_step] = planes;
  work[Work::layer_tiles] = planes * steps * layered;
  return work;
}

// The kernel takes all the registers that kMaxTileThreads threads can have.
int tiles_at_once(const Tiling& tiling, int multiprocessors) {
  constexpr int kWarp = 32;
  return multiprocessors * (kMaxTileThreads / round_up(tiling.threads(), kWarp));
}

}  // namespace

Tally launch_tile_work(const Model& model, const ShardPlan& shard, IndexRange planes,
                       int multiprocessors) {
  const int steps = shard.slab.halo;
  const Tiling& tiling = shard.tilings[steps - 1];
  const int marches = divide_up(planes.size(), tiling.planes);
  const Index tiles = Index{tiling.y.tiles()} * tiling.z.tiles() * marches;
  const auto waves = divide_up<Index>(tiles, tiles_at_once(tiling, multiprocessors));
  const double length = static_cast<double>(planes.size()) / marches + 2 * steps;
  Tally work = tile_tally(static_cast<double>(waves) * length,
                          layered_share(shard.layout, tiling, planes, steps), steps, model);
  const auto& poles = shard.media.poles;
  if (poles[kElectric].blocks + poles[kMagnetic].blocks > 0) {
    work[Work::pole_tiles] = work[Work::tiles];
  }
  return work;
}

Tally plane_tile_work(const Model& model, const Layout& layout, const Tiling& tiling,
                      IndexRange planes, int steps, int multiprocessors) {
  const double waves = static_cast<double>(tiling.y.tiles()) * tiling.z.tiles() /
                       tiles_at_once(tiling, multiprocessors);
  const double length = planes.size() * (1 + 2.0 * steps / tiling.planes);
  return tile_tally(waves * length, layered_share(layout, tiling, planes, steps), steps, model);
}

}  // namespace yeescope
