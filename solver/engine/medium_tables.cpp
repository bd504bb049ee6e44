#include "engine/medium_tables.h"

#include <span>

#include "mesh/blender.h"
#include "mesh/blocks.h"
#include "model/coefficients.h"

namespace yeescope {
namespace {

template <class Real>
struct Entry {
  std::array<Real, kEntrySize> gain{};
  std::array<Real, kEntrySize> keep{};

  bool operator==(const Entry&) const = default;

  void set(int axis, int cell, const MediumCoefficients& value) {
    gain[axis * kSegmentCells + cell] = static_cast<Real>(value.gain);
    keep[axis * kSegmentCells + cell] = static_cast<Real>(value.keep);
  }
  void copy_cell(int cell, const Entry& other) {
    for (int at = cell; at < kEntrySize; at += kSegmentCells) {
      gain[at] = other.gain[at];
      keep[at] = other.keep[at];
    }
  }
};

template <class Real>
Entry<Real> uniform_entry(const Model& model, const PoleFilters& filters, int substance,
                          Field field) {
  Entry<Real> entry;
  for (int axis = 0; axis < 3; ++axis) {
    const auto value = medium_coefficients(filters.inside(substance, component_of(field, axis)),
                                           model.time_step.seconds);
    for (int cell = 0; cell < kSegmentCells; ++cell) entry.set(axis, cell, value);
  }
  return entry;
}

// Fills in a plane's segments, and gives the entries of those that are cut. These are numbered as
// if they came straight after the substances' own entries.
template <class Real>
std::vector<Entry<Real>> mesh_plane(const Model& model, const Densities& densities,
                                    const Layout& layout, Field field, int plane,
                                    std::span<Segment> segments,
                                    std::span<const Entry<Real>> uniform, PlanePoles<Real>& poles) {
  const Geometry& geometry = model.geometry;
  const std::size_t substances = geometry.substances().size();
  Blender blender(geometry, &densities);
  std::vector<Entry<Real>> entries;
  visit_blocks(geometry, plane, [&](const Block& block, const Stack& stack) {
    if (!affects(geometry, stack, field)) return;
    poles.add(block, stack);
    const auto row = [&](int j) {
      return segments.subspan(Index{j} * layout.segments_per_row() + block.segments.begin,
                              block.segments.size());
    };
    if (stack.bodies.empty()) {
      for (int j = block.rows.begin; j < block.rows.end; ++j) {
        std::ranges::fill(row(j), Segment{static_cast<std::uint32_t>(stack.base)});
      }
      return;
    }
    const int j = block.rows.begin;
    const IndexRange cells = segment_cells(model.grid()[2], block.segments);
    Entry<Real> entry;
    visit_cells(geometry, plane, j, cells, stack, [&](int k, const Stack& here) {
      // Most cells of a cut segment lie in one plain material, and have nothing to average.
      const Substance& base = geometry.substances()[here.base];
      if (here.bodies.empty() && !base.pec && poles_of(base, field).empty()) {
        entry.copy_cell(k - cells.begin, uniform[here.base]);
        return;
      }
      for (int axis = 0; axis < 3; ++axis) {
        const Response response = poles.fold(
            as_stored(blender.at(here, component_of(field, axis), {plane, j, k})), axis, k);
        entry.set(axis, k - cells.begin, medium_coefficients(response, model.time_step.seconds));
      }
    });
    // Along a flat face one row repeats the last, and sharing its entry keeps that in cache.
    const std::size_t before = j > 0 ? row(j - 1)[0].entry() : 0;
    if (before >= substances && entries[before - substances] == entry) {
      row(j)[0] = row(j - 1)[0];
    } else {
      row(j)[0] = {static_cast<std::uint32_t>(substances + entries.size())};
      entries.push_back(entry);
    }
  });
  return entries;
}

}  // namespace

template <class Real>
HostMedium<Real> mesh_slab(const Model& model, const Densities& densities, const ShardPlan& shard,
                           Field field, int threads) {
  HostMedium<Real> medium;
  if (shard.counts.entries[field] == 0 && !shard.counts.has_terms(field)) return medium;
  const int planes = shard.slab.stored();
  const Index in_plane = Index{shard.layout.rows} * shard.layout.segments_per_row();
  medium.segments.resize(planes * in_plane);
  if (shard.counts.entries[field] == 0) return medium;

  const auto segments = [&](int i) {
    return std::span(medium.segments).subspan(i * in_plane, in_plane);
  };
  std::vector<std::vector<Entry<Real>>> cut(planes);
  const PoleFilters filters(model, field);
  std::vector poles(planes, PlanePoles<Real>(model.geometry, filters, field));
  const auto& substances = model.geometry.substances();
  std::vector<Entry<Real>> uniform(substances.size());
  for (int substance = 0; substance < std::ssize(substances); ++substance) {
    uniform[substance] = uniform_entry<Real>(model, filters, substance, field);
  }
#pragma omp parallel for num_threads(threads) schedule(dynamic)
  for (int i = 0; i < planes; ++i) {
    if (const auto plane = shard.slab.source_of(model.grid()[0], i)) {
      cut[i] = mesh_plane<Real>(model, densities, shard.layout, field, *plane, segments(i), uniform,
                                poles[i]);
    }
  }

  const auto append = [&](const Entry<Real>& entry) {
    medium.gain.insert(medium.gain.end(), entry.gain.begin(), entry.gain.end());
    if (field == kElectric && shard.counts.conducts) {
      medium.keep.insert(medium.keep.end(), entry.keep.begin(), entry.keep.end());
    }
  };
  std::ranges::for_each(uniform, append);
  medium.poles = start_poles<Real>(filters, shard, field);
  std::uint32_t earlier = 0;
  for (int i = 0; i < planes; ++i) {
    for (Segment& segment : segments(i)) {
      segment.bits += segment.bits >= substances.size() ? earlier : 0;
    }
    std::ranges::for_each(cut[i], append);
    earlier += cut[i].size();
    cut[i] = {};
    poles[i].move_to(shard, i, medium.poles, medium.segments);
  }
  return medium;
}

template HostMedium<float> mesh_slab(const Model&, const Densities&, const ShardPlan&, Field, int);
template HostMedium<double> mesh_slab(const Model&, const Densities&, const ShardPlan&, Field, int);

}  // namespace yeescope
