// A shard's arrays in its workspace. The plan measures this same layout that the engine uses.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/correlate.h"
#include "kernels/dense.h"
#include "plan/arena.h"
#include "plan/media_buffers.h"
#include "plan/shard_plan.h"

namespace yeescope {

template <class Real>
struct ShardBuffers {
  struct AxisArrays {
    DeviceView<Real> scale, memory_keep, memory_gain, width;
  };
  struct BinnedArrays {
    DeviceView<Segment> segments;
    DeviceView<RowTerms> rows;
    DeviceView<Deposit<Real>> deposits;
  };
  struct FieldArrays {
    std::array<AxisArrays, 3> axes;
    /// Without an adjoint's seeds, and then with them: even at zero they would slow a sweep.
    std::array<BinnedArrays, 2> binned;
    DeviceView<Real> gain, keep;
    DeviceView<Kick> kicks;
    DeviceView<Tap> taps;
  };
  struct SetArrays {
    std::vector<State<Real>> copies;
    DeviceView<Real> signals, profiles, recorded;
    DeviceView<Phasor<Real>> phases;
    DeviceView<double> energies, lumped_slots, lumped_inputs;
  };

  std::vector<SetArrays> sets;
  std::array<FieldArrays, 2> fields;
  DeviceView<DenseTerm> dense_terms;
  DeviceView<Real> dense_weights;
  DeviceView<PatchView> patches;
  DeviceView<Blend<Real>> blends;
  DeviceView<Phasor<Real>> sums;
  DeviceView<Real> values;
  DeviceView<Correlation> correlations;
  DeviceView<Real> scratch;
  DeviceView<LumpedRow> lumped_rows;
  DeviceView<LumpedTerm> lumped_terms;
  MediaBuffers<Real> media;

  ShardBuffers(const ShardPlan& shard, Arena& arena)
      : sets(shard.counts.sets),
        fields{take_field(shard, kElectric, arena), take_field(shard, kMagnetic, arena)},
        dense_terms(arena.take<DenseTerm>(shard.counts.dense_terms)),
        dense_weights(arena.take<Real>(shard.counts.dense_weights)),
        patches(arena.take<PatchView>(std::ssize(shard.patches))),
        blends(arena.take<Blend<Real>>(shard.counts.blends)),
        sums(arena.take<Phasor<Real>>(shard.counts.sums)),
        values(arena.take<Real>(shard.counts.values)),
        correlations(arena.take<Correlation>(shard.counts.correlations)),
        scratch(arena.take<Real>(shard.counts.scratch)),
        lumped_rows(arena.take<LumpedRow>(std::ssize(shard.lumped.rows))),
        lumped_terms(arena.take<LumpedTerm>(std::ssize(shard.lumped.terms))),
        media(shard, arena) {
    for (SetArrays& set : sets) set = take_set(shard, arena);
  }

 private:
  static FieldArrays take_field(const ShardPlan& shard, Field field, Arena& arena) {
    const Layout& layout = shard.layout;
    const ShardCounts& counts = shard.counts;
    const std::array sizes{shard.slab.stored(), layout.rows, layout.pitch};
    FieldArrays arrays;
    for (int a = 0; a < 3; ++a) {
      arrays.axes[a] = {arena.take<Real>(sizes[a]), arena.take<Real>(sizes[a]),
                        arena.take<Real>(sizes[a]), arena.take<Real>(sizes[a])};
    }
    const Index rows = Index{shard.slab.stored()} * layout.rows;
    for (BinnedArrays& binned : std::span(arrays.binned).first(counts.has_seeds ? 2 : 1)) {
      if (counts.entries[field] > 0 || counts.has_terms(field)) {
        binned.segments = arena.take<Segment>(rows * layout.segments_per_row());
      }
      if (counts.has_terms(field)) binned.rows = arena.take<RowTerms>(rows + 1);
      binned.deposits = arena.take<Deposit<Real>>(counts.deposits[field]);
    }
    arrays.gain = arena.take<Real>(counts.entries[field] * kEntrySize);
    arrays.kicks = arena.take<Kick>(counts.kicks[field]);
    arrays.taps = arena.take<Tap>(counts.taps[field]);
    if (counts.lossy[field] || (field == kElectric && counts.conducts)) {
      arrays.keep = arena.take<Real>(arrays.gain.size());
    }
    return arrays;
  }

  static SetArrays take_set(const ShardPlan& shard, Arena& arena) {
    const Layout& layout = shard.layout;
    const ShardCounts& counts = shard.counts;
    SetArrays set{
        .copies = std::vector<State<Real>>(counts.copies),
        .signals = arena.take<Real>(Index{counts.batch} * counts.signals),
        .profiles = arena.take<Real>(counts.profile_copies() * counts.profile_values),
        .recorded = arena.take<Real>(counts.batch * std::ssize(shard.taps)),
        .phases = arena.take<Phasor<Real>>(counts.phases),
        .energies = arena.take<double>(shard.slab.planes.size()),
        .lumped_slots = arena.take<double>(shard.lumped.slots),
        .lumped_inputs = arena.take<double>(counts.batch * std::ssize(shard.lumped.inputs))};
    const Index size = Index{shard.slab.stored()} * layout.record;
    const Index apart =
        counts.ring_planes > 0 ? Index{counts.ring_planes + shard.slab.halo} * layout.record : size;
    const auto records = arena.take<Real>(size + (counts.copies - 1) * apart);
    for (int n = 0; n < counts.copies; ++n) {
      // An arena that only counts gives a null pointer, to which nothing may be added.
      set.copies[n] = {records.part(records.data() != nullptr ? n * apart : 0, size),
                       arena.take<Real>(Index{layout.layers[0].size()} * layout.x_memory_record())};
    }
    return set;
  }
};

inline Index workspace_bytes(const Model& model, const ShardPlan& shard) {
  Arena arena;
  with_precision(model, [&]<class Real>(Real /*zero*/) { (void)ShardBuffers<Real>(shard, arena); });
  return arena.used();
}

}  // namespace yeescope
