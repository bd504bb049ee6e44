#include "engine/shard_setup.h"

#include <stdexcept>

#include "engine/coupled_tables.h"
#include "engine/loss_tables.h"
#include "engine/medium_tables.h"
#include "engine/term_tables.h"
#include "model/coefficients.h"

namespace yeescope {
namespace {

template <class T>
void put(Stream& stream, DeviceView<T> to, const std::vector<T>& from) {
  if (std::ssize(from) > to.size()) throw std::logic_error("a table outgrew its planned size");
  stream.upload(as_bytes(to), std::as_bytes(std::span(from)));
  stream.synchronize();
}

template <class Real>
void load_axis(const Model& model, const ShardPlan& shard, Field field, int axis,
               const typename ShardBuffers<Real>::AxisArrays& arrays, Stream& stream) {
  // Along x the halo planes have coefficients too. Along z the padding keeps its zeros.
  const int count = axis == 0 ? shard.slab.stored() : model.grid()[axis].stored();
  std::vector<AxisCoefficients> values(count);
  for (int n = 0; n < count; ++n) {
    values[n] = axis_coefficients(model, field, axis, axis == 0 ? shard.slab.global(n) : n);
  }
  const auto load = [&](DeviceView<Real> to, double AxisCoefficients::* member) {
    std::vector<Real> column(count);
    for (int n = 0; n < count; ++n) column[n] = static_cast<Real>(values[n].*member);
    put(stream, to, column);
  };
  load(arrays.scale, &AxisCoefficients::scale);
  load(arrays.memory_keep, &AxisCoefficients::memory_keep);
  load(arrays.memory_gain, &AxisCoefficients::memory_gain);
  load(arrays.width, &AxisCoefficients::width);
}

template <class Real>
void load_patches(const Model& model, const ShardPlan& shard, const ShardBuffers<Real>& buffers,
                  Stream& stream) {
  std::vector<PatchView> views;
  std::vector<Blend<Real>> blends;
  for (const ShardPatch& part : shard.patches) {
    views.push_back(part.view);
    const Patch& patch = model.monitors.list[part.monitor].patches[part.patch];
    for (int a = 0; a < 3; ++a) {
      for (int n = 0; n < part.view.size[a]; ++n) {
        const Blend<double>& global = patch.points[a][n + (a == 0 ? part.x_points.begin : 0)];
        Blend<Real>& blend = blends.emplace_back();
        for (int side = 0; side < 2; ++side) {
          const int index = global.index[side];
          blend.index[side] = a == 0 ? shard.slab.local(index) : index;
          blend.weight[side] = static_cast<Real>(global.weight[side]);
        }
      }
    }
  }
  put(stream, buffers.patches, views);
  put(stream, buffers.blends, blends);
}

template <class Real>
void load_media(const Model& model, const ShardPlan& shard, Field field,
                const HostMedium<Real>& medium, const MediaBuffers<Real>& buffers, Stream& stream,
                int threads) {
  put(stream, buffers.poles[field].places, medium.poles.places);
  put(stream, buffers.poles[field].slots, medium.poles.slots);
  put(stream, buffers.poles[field].poles, medium.poles.poles);
  put(stream, buffers.poles[field].weights, medium.poles.weights);
  if (field == kMagnetic) return;
  const HostCoupled<Real> coupled = mesh_coupled(model, shard, medium, threads);
  put(stream, buffers.segments, coupled.segments);
  put(stream, buffers.palette, coupled.palette);
  for (int a = 0; a < 3; ++a) {
    put(stream, buffers.axes[a].sides[0], coupled.axes[a].sides[0]);
    put(stream, buffers.axes[a].sides[1], coupled.axes[a].sides[1]);
    put(stream, buffers.axes[a].node_live, coupled.axes[a].node_live);
    put(stream, buffers.axes[a].cell_live, coupled.axes[a].cell_live);
    put(stream, buffers.axes[a].node_inner, coupled.axes[a].node_inner);
    put(stream, buffers.axes[a].cell_inner, coupled.axes[a].cell_inner);
  }
}

template <class Real>
void load_terms(const Model& model, const ShardPlan& shard, Field field, bool seeded,
                std::vector<Segment>& segments, HostProfiles<Real>& profiles,
                const typename ShardBuffers<Real>::FieldArrays& arrays, Stream& stream) {
  const HostTerms<Real> terms = bin_terms<Real>(model, shard, field, seeded, segments, profiles);
  const auto& binned = arrays.binned[seeded ? 1 : 0];
  put(stream, binned.segments, segments);
  put(stream, binned.rows, terms.rows);
  put(stream, binned.deposits, terms.deposits);
  put(stream, arrays.kicks, terms.kicks);
  put(stream, arrays.taps, terms.taps);
}

template <class Real>
void load_profiles(const HostProfiles<Real>& profiles, const ShardBuffers<Real>& buffers,
                   Stream& stream) {
  put(stream, buffers.dense_terms, profiles.dense_terms);
  const Index size = std::ssize(profiles.values);
  for (const auto& set : buffers.sets) {
    for (Index first = 0; first < set.profiles.size(); first += size) {
      put(stream, set.profiles.part(first, size), profiles.values);
    }
  }
}

// Halos start as NaN, so that reading one that was never sent cannot pass unnoticed.
template <class Real>
void poison_halos(const ShardPlan& shard, const State<Real>& state, Stream& stream) {
  if (shard.counts.ring_planes > 0) return;  // one copy's halos are the other's own planes
  const Slab& slab = shard.slab;
  const Index record = shard.layout.record;
  for (const Side side : {kLow, kHigh}) {
    if (!slab.neighbours[side]) continue;
    const Index first = side == kLow ? 0 : slab.owned().end * record;
    stream.fill(as_bytes(state.records.part(first, slab.halo * record)), std::byte{0xFF});
  }
}

}  // namespace

template <class Real>
void load_dense_weights(const Model& model, std::span<const DenseCurrent> currents,
                        const ShardPlan& shard, const ShardBuffers<Real>& buffers, Stream& stream) {
  put(stream, buffers.dense_weights, list_dense_weights<Real>(model, currents, shard));
}

template <class Real>
void load_tables(const Model& model, const Densities& densities, const ShardPlan& shard,
                 const ShardBuffers<Real>& buffers, Stream& stream, int threads) {
  HostProfiles<Real> profiles;
  for (const Field field : {kElectric, kMagnetic}) {
    const auto& arrays = buffers.fields[field];
    for (int a = 0; a < 3; ++a) load_axis<Real>(model, shard, field, a, arrays.axes[a], stream);
    HostMedium<Real> medium = mesh_slab<Real>(model, densities, shard, field, threads);
    add_face_loss(model, shard, field, medium);
    put(stream, arrays.gain, medium.gain);
    put(stream, arrays.keep, medium.keep);
    if (shard.counts.has_seeds) {
      // The sources come first in both lists, and so have the same places among the profiles.
      std::vector<Segment> segments = medium.segments;
      HostProfiles<Real> so_far = profiles;
      load_terms<Real>(model, shard, field, false, segments, so_far, arrays, stream);
    }
    load_terms<Real>(model, shard, field, shard.counts.has_seeds, medium.segments, profiles, arrays,
                     stream);
    load_media(model, shard, field, medium, buffers.media, stream, threads);
  }
  load_profiles(profiles, buffers, stream);
  load_dense_weights(model, model.sources.dense, shard, buffers, stream);
  load_patches(model, shard, buffers, stream);
  put(stream, buffers.lumped_rows, shard.lumped.rows);
  put(stream, buffers.lumped_terms, shard.lumped.terms);
  for (const auto& set : buffers.sets) {
    for (const State<Real>& state : set.copies) poison_halos(shard, state, stream);
  }
}

template void load_tables(const Model&, const Densities&, const ShardPlan&,
                          const ShardBuffers<float>&, Stream&, int);
template void load_tables(const Model&, const Densities&, const ShardPlan&,
                          const ShardBuffers<double>&, Stream&, int);
template void load_dense_weights(const Model&, std::span<const DenseCurrent>, const ShardPlan&,
                                 const ShardBuffers<float>&, Stream&);
template void load_dense_weights(const Model&, std::span<const DenseCurrent>, const ShardPlan&,
                                 const ShardBuffers<double>&, Stream&);

}  // namespace yeescope
