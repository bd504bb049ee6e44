#include "plan/shard_plan.h"

#include <limits>

#include "kernels/launch.h"
#include "model/layers.h"
#include "plan/deposit_rows.h"
#include "plan/tile_choice.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

void count_media(const Model& model, const Census& census, ShardPlan& shard) {
  shard.counts.conducts = census.conducts;
  for (const Field field : {kElectric, kMagnetic}) {
    const bool lossy = shard.counts.lossy[field] = has_lossy_faces(model.grid(), field);
    if (!census.has_media[field] && !lossy) continue;
    Index& entries = shard.counts.entries[field];
    entries = std::ssize(model.geometry.substances()) + (lossy ? census.loss.shared : 0);
    for (int i = 0; i < shard.slab.stored(); ++i) {
      const auto plane = shard.slab.source_of(model.grid()[0], i);
      if (plane) {
        entries += census.cut_segments[field][*plane] + (lossy ? census.loss.own[*plane] : 0);
      }
    }
  }
}

void count_deposits(const Model& model, ShardPlan& shard) {
  ShardCounts& counts = shard.counts;
  for (const Current& current : model.sources.currents) {
    const Index rows =
        std::ranges::count_if(current.profiles[1].weights, [](double w) { return w != 0; });
    Index& deposits = counts.deposits[field_of(current.component)];
    const Index before = deposits;
    for (int i = 0; i < shard.slab.stored(); ++i) {
      const auto plane = shard.slab.source_of(model.grid()[0], i);
      if (plane && current.profiles[0].at(*plane) != 0) deposits += rows;
    }
    if (deposits > before) counts.profile_values += deposit_cells(current).size();
  }
  for (const DenseCurrent& current : model.sources.dense) {
    for_each_row(current, model.grid()[0], shard.slab, [&](int /*i*/, auto row) {
      ++counts.deposits[field_of(current.component)];
      counts.profile_values += deposit_cells(row).size();
      counts.dense_terms += std::ssize(row);
      for (const DensePoint& point : row) counts.dense_weights += point.signals.size();
    });
  }
  if (std::max({counts.deposits[kElectric], counts.deposits[kMagnetic], counts.dense_weights,
                counts.profile_copies() * counts.profile_values}) >
      std::numeric_limits<int>::max()) {
    throw InputError("sources", "together they need over 2^31 rows or weights in one shard");
  }
}

void take_taps(const Model& model, ShardPlan& shard) {
  for (std::size_t n = 0; n < model.monitors.taps.size(); ++n) {
    const TapPoint& tap = model.monitors.taps[n];
    if (!shard.slab.planes.contains(tap.index[0])) continue;
    shard.taps.push_back(static_cast<int>(n));
    if (tap.group < 0) ++shard.counts.taps[field_of(tap.component)];
  }
}

bool reads_halo(const Blend<double>& blend, const Slab& slab) {
  return (blend.weight[0] != 0 && !slab.planes.contains(blend.index[0])) ||
         (blend.weight[1] != 0 && !slab.planes.contains(blend.index[1]));
}

void take_patches(const Model& model, ShardPlan& shard) {
  ShardCounts& counts = shard.counts;
  const std::array shown = shown_cells(model.grid()[0], shard.slab.planes);
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    const CompiledMonitor& monitor = model.monitors.list[m];
    const bool taped = monitor.band < 0 && std::holds_alternative<DesignView>(monitor.output);
    if (monitor.band < 0 && monitor.every == 0 && !taped) continue;
    Index on_tape = 0;
    Index& in_workspace = monitor.band < 0 ? counts.values : counts.sums;
    Index& used = taped ? on_tape : in_workspace;
    const Index frames = monitor.band < 0 ? 1 : std::ssize(model.monitors.bands[monitor.band]);
    for (std::size_t part = 0; part < 2 * monitor.patches.size(); ++part) {
      const Patch& patch = monitor.patches[part / 2];
      const IndexRange points = points_in(patch, shown[part % 2]);
      if (points.empty()) continue;
      PatchView view{
          .field = field_of(patch.component), .axis = axis_of(patch.component), .first = used};
      for (int a = 0; a < 3; ++a) {
        view.size[a] = a == 0 ? points.size() : static_cast<int>(patch.points[a].size());
        view.blends[a] = counts.blends;
        counts.blends += view.size[a];
      }
      // The cap is far beyond any memory. It only keeps the count of bytes from overflowing.
      constexpr Index kMostSums = Index{1} << 54;
      used = std::min(kMostSums, used + view.points() * frames);
      for (int n = points.begin; n < points.end; ++n) {
        shard.samples_halo |= reads_halo(patch.points[0][n], shard.slab);
      }
      shard.patches.push_back({m, part / 2, points, view, view.points() * frames, part % 2 == 1});
    }
  }
  if (counts.sums > 0) counts.phases = samples_per_batch(model) * band_offsets(model).back();
}

}  // namespace

std::pair<Index, Index> ShardPlan::values_of(std::size_t monitor) const {
  const std::span<const ShardPatch> parts = patches_of(monitor);
  if (parts.empty()) return {};
  const Index first = parts.front().view.first;
  return {first, parts.back().view.first + parts.back().size - first};
}

std::span<const ShardPatch> ShardPlan::patches_of(std::size_t monitor) const {
  return std::ranges::equal_range(patches, monitor, {}, &ShardPatch::monitor);
}

std::size_t owner_of(std::span<const ShardPlan> shards, int plane) {
  const auto end_of = [](const ShardPlan& shard) { return shard.slab.planes.end; };
  return std::ranges::upper_bound(shards, plane, {}, end_of) - shards.begin();
}

IndexRange points_in(const Patch& patch, IndexRange cells) {
  const auto first_at = [&](int plane) {
    return static_cast<int>(std::ranges::lower_bound(patch.anchors, plane) - patch.anchors.begin());
  };
  return {first_at(cells.begin), first_at(cells.end)};
}

int owned_points(const Axis& x, const Patch& patch, IndexRange planes) {
  const auto [own, image] = shown_cells(x, planes);
  return points_in(patch, own).size() + points_in(patch, image).size();
}

std::vector<Index> band_offsets(const Model& model) {
  std::vector<Index> offsets{0};
  for (const auto& band : model.monitors.bands) {
    offsets.push_back(offsets.back() + 2 * std::ssize(band));
  }
  return offsets;
}

Index samples_per_batch(const Model& model) {
  return divide_up<Index>(model.stop.batch, model.sampling.stride);
}

ShardPlan plan_shard(const Model& model, const Census& census, const Slab& slab,
                     const PlanConfig& config, const DeviceInfo& device) {
  constexpr int kRingLaunches = 8;
  const Schedule schedule = config.schedule;
  ShardPlan shard{.slab = slab, .layout = make_layout(model.grid(), slab)};
  shard.counts = {.sets = model.field_sets,
                  .copies = schedule == Schedule::fused ? 2 : 1,
                  .ring_planes = config.ring ? divide_up(slab.planes.size(), kRingLaunches) : 0,
                  .batch = model.stop.batch,
                  .signals = model.signal_count()};
  if (schedule == Schedule::fused && device.kind == DeviceKind::cpu) {
    shard.counts.scratch =
        std::min(device.processors, slab.planes.size()) * sweep_scratch(shard.layout, slab.halo);
  } else if (schedule == Schedule::fused) {
    for (int steps = 1; steps <= slab.halo; ++steps) {
      shard.tilings[steps - 1] =
          choose_tiling(shard.layout, shard.sweep_planes(), steps, value_bytes(model), device);
    }
  }
  count_media(model, census, shard);
  shard.media = plan_media(model.geometry, census.media, slab, schedule);
  count_deposits(model, shard);
  take_taps(model, shard);
  take_patches(model, shard);
  if (model.adjoint) {
    shard.counts.has_seeds = true;
    for (const ShardPatch& part : shard.patches_of(model.adjoint->first_view)) {
      shard.counts.correlations += model.field_sets * part.view.points();
    }
  }
  return shard;
}

}  // namespace yeescope
