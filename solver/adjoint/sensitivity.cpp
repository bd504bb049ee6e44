#include "adjoint/sensitivity.h"

#include "adjoint/gather.h"
#include "mesh/blender.h"
#include "model/coefficients.h"
#include "scene/constants.h"
#include "scene/present.h"

namespace yeescope {
namespace {

// All are empty, but for one that may be full.
Densities with_one_full(const Geometry& geometry, int full) {
  Densities densities;
  for (const DesignRegion& region : geometry.designs()) {
    densities.emplace_back(region.size(), std::ssize(densities) == full ? 1 : 0);
  }
  return densities;
}

}  // namespace

Sensitivity::Sensitivity(const Ensemble& ensemble)
    : ensemble_(ensemble),
      model_(*ensemble.plan.model),
      monitor_(present(model_.adjoint).first_view),
      view_(model_.monitors.list[monitor_]) {
  for (const auto& shard : ensemble.shards) {
    ShardValues& own = shards_.emplace_back();
    for (const ShardPatch& part : shard->plan().patches_of(monitor_)) {
      add_contrasts(part, own.contrasts);
    }
    own.slopes.resize(own.contrasts.size());
    if (own.slopes.empty()) continue;
    own.staging = shard->device().allocate_staging(as_bytes(shard->correlations()).size());
  }
}

// A value's step is  ε (E' − E) + σΔt/ε₀ (E' + E) / 2 = curl,  and so for its volume V:
//   δJ = −V Σ λ [δε (E' − E) + δσ Δt/2ε₀ (E' + E)]
void Sensitivity::add_contrasts(const ShardPatch& part, std::vector<Correlation>& contrasts) const {
  const Geometry& geometry = model_.geometry;
  const Patch& patch = view_.patches[part.patch];
  const Densities empty = with_one_full(geometry, -1);
  const Densities full =
      with_one_full(geometry, std::get<DesignView>(view_.output).designs[part.patch]);
  const Index first = std::ssize(contrasts);
  contrasts.resize(first + part.view.points());
#pragma omp parallel for num_threads(ensemble_.plan.host_threads) schedule(dynamic, 16)
  for (Index row = 0; row < Index{part.view.size[0]} * part.view.size[1]; ++row) {
    std::array blenders{Blender(geometry, &empty), Blender(geometry, &full)};
    YeeIndex index{patch.points[0][part.x_points.begin + row / part.view.size[1]].index[0],
                   patch.points[1][row % part.view.size[1]].index[0], 0};
    const Bounds box{geometry.influence(0, {index[0], index[0] + 1}),
                     geometry.influence(1, {index[1], index[1] + 1}), geometry.grid()[2].domain()};
    const Stack stack = geometry.seen_in(box);
    Correlation* next = &contrasts[first + row * part.view.size[2]];
    for (const Blend<double>& z : patch.points[2]) {
      index[2] = z.index[0];
      const Response low = as_stored(blenders[0].at(stack, patch.component, index));
      const Response high = as_stored(blenders[1].at(stack, patch.component, index));
      const double volume = volume_of(model_, patch.component, index);
      *next++ = {-volume * (high.constant - low.constant),
                 -volume * (high.conductivity - low.conductivity) * model_.time_step.seconds /
                     (2 * kVacuumPermittivity)};
    }
  }
}

void Sensitivity::clear() {
  for (ShardValues& own : shards_) std::ranges::fill(own.slopes, 0.0);
}

void Sensitivity::collect(double factor) {
  for (std::size_t n = 0; n < shards_.size(); ++n) {
    ShardValues& own = shards_[n];
    if (own.slopes.empty()) continue;
    Stream& stream = ensemble_.shards[n]->stream();
    const Bytes on_device = as_bytes(ensemble_.shards[n]->correlations());
    stream.download({own.staging.get(), static_cast<std::size_t>(on_device.size())}, on_device);
    stream.fill(on_device, std::byte{0});
    stream.synchronize();
    const auto* sums = reinterpret_cast<const Correlation*>(own.staging.get());
    const Index points = std::ssize(own.slopes);
#pragma omp parallel for num_threads(ensemble_.plan.host_threads)
    for (Index p = 0; p < points; ++p) {
      for (Index at = p; at < model_.field_sets * points; at += points) {
        own.slopes[p] += factor * (own.contrasts[p].with_change * sums[at].with_change +
                                   own.contrasts[p].with_sum * sums[at].with_sum);
      }
    }
  }
}

const DesignRegion& Sensitivity::region_of(std::size_t patch) const {
  return model_.geometry.designs()[std::get<DesignView>(view_.output).designs[patch]];
}

std::array<Interval, 2> Sensitivity::pieces_of(std::size_t patch, int axis, int point) const {
  const Patch& own = view_.patches[patch];
  return model_.geometry.cell_pieces(axis, stagger_of(own.component, axis),
                                     own.points[axis][point].index[0]);
}

// An x plane of values goes onto one plane of pixels.
void Sensitivity::add_plane(std::size_t patch, std::span<const double> values,
                            std::span<double> pixels) const {
  const DesignRegion& region = region_of(patch);
  const auto& points = view_.patches[patch].points;
  const Index depth = region.pixels()[2];
  std::vector<std::array<Interval, 2>> along_z(points[2].size());
  for (int k = 0; k < std::ssize(along_z); ++k) along_z[k] = pieces_of(patch, 2, k);
  std::vector<double> line(depth);
  auto value = values.begin();
  for (int row = 0; row < std::ssize(points[1]); ++row) {
    std::ranges::fill(line, 0.0);
    for (const auto& pieces : along_z) {
      region.for_each_share(2, pieces, [&](int k, double share) { line[k] += share * *value; });
      ++value;
    }
    region.for_each_share(1, pieces_of(patch, 1, row), [&](int j, double share) {
      for (Index k = 0; k < depth; ++k) pixels[j * depth + k] += share * line[k];
    });
  }
}

// No cut divides an x plane, and the planes are added in the order of x.
Densities Sensitivity::slopes() const {
  const auto width = [&](std::size_t patch) {
    return region_of(patch).size() / region_of(patch).pixels()[0];
  };
  std::vector<Index> taken(shards_.size());
  const auto fill = [&](std::size_t shard, const ShardPatch& part, std::span<double> planes) {
    const std::span values = std::span(shards_[shard].slopes).subspan(taken[shard]);
    taken[shard] += part.view.points();
    const Index in_plane = part.view.points() / part.view.size[0];
#pragma omp parallel for num_threads(ensemble_.plan.host_threads)
    for (int i = 0; i < part.view.size[0]; ++i) {
      add_plane(part.patch, values.subspan(i * in_plane), planes.subspan(i * width(part.patch)));
    }
  };
  const auto planes = gather_along_x<double>(ensemble_, monitor_, width, fill);
  Densities slopes = with_one_full(model_.geometry, -1);
  for (std::size_t patch = 0; patch < planes.size(); ++patch) {
    std::vector<double>& sums = slopes[std::get<DesignView>(view_.output).designs[patch]];
    const Index across = width(patch);
    for (int point = 0; point < std::ssize(planes[patch]) / across; ++point) {
      region_of(patch).for_each_share(0, pieces_of(patch, 0, point), [&](int i, double share) {
        for (Index n = 0; n < across; ++n) {
          sums[i * across + n] += share * planes[patch][point * across + n];
        }
      });
    }
  }
  return slopes;
}

}  // namespace yeescope
