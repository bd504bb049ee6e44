#include "engine/term_tables.h"

#include "plan/deposit_rows.h"

namespace yeescope {
namespace {

template <class Term>
using InRows = std::vector<std::pair<Index, Term>>;

// Sorts terms by row, keeping their order within each, and notes where every row starts.
template <class Term>
std::vector<Term> sort_by_row(InRows<Term> listed, int RowTerms::* start,
                              std::vector<RowTerms>& rows) {
  std::ranges::stable_sort(listed, {}, &std::pair<Index, Term>::first);
  std::vector<Term> terms;
  terms.reserve(listed.size());
  for (Index row = 0; row < std::ssize(rows); ++row) {
    rows[row].*start = static_cast<int>(terms.size());
    while (terms.size() < listed.size() && listed[terms.size()].first == row) {
      terms.push_back(listed[terms.size()].second);
    }
  }
  return terms;
}

void mark(const Layout& layout, const Site& site, std::span<Segment> segments) {
  segments[layout.segment_index(site)].bits |= Segment::kHasTerms;
}

template <class Real>
class DepositList {
 public:
  DepositList(const Model& model, const ShardPlan& shard, std::span<Segment> segments,
              HostProfiles<Real>& profiles)
      : model_(model), shard_(shard), segments_(segments), profiles_(profiles) {}

  InRows<Deposit<Real>> list(Field field, bool seeded) && {
    for (const Current& current : model_.sources.currents) {
      if (field_of(current.component) == field) add(current);
    }
    std::span dense = model_.sources.dense;
    if (model_.adjoint && !seeded) dense = dense.first(model_.adjoint->first_seed);
    for (const DenseCurrent& current : dense) {
      if (field_of(current.component) != field) continue;
      for_each_row(current, model_.grid()[0], shard_.slab,
                   [&](int i, auto row) { add(current, i, row); });
    }
    return std::move(deposits_);
  }

 private:
  [[nodiscard]] int next_profile() const { return static_cast<int>(profiles_.values.size()); }

  void place(int i, int j, const Deposit<Real>& deposit) {
    deposits_.emplace_back(shard_.layout.row_index({i, j, 0}), deposit);
    for (int k = deposit.cells.begin; k < deposit.cells.end; k += kAlignment) {
      mark(shard_.layout, {i, j, k}, segments_);
    }
  }

  void add(const Current& current) {
    const auto& [along_x, along_y, along_z] = current.profiles;
    const IndexRange cells = deposit_cells(current);
    const double drive = model_.drive_of(current.component, current.amplitude);
    const std::size_t before = deposits_.size();
    for (int i = 0; i < shard_.slab.stored(); ++i) {
      const auto plane = shard_.slab.source_of(model_.grid()[0], i);
      if (!plane || along_x.at(*plane) == 0) continue;
      for (int j = along_y.first; j < along_y.indices().end; ++j) {
        if (along_y.at(j) == 0) continue;
        const auto weight = static_cast<Real>(drive * along_x.at(*plane) * along_y.at(j));
        place(i, j, {axis_of(current.component), current.signal, cells, next_profile(), weight});
      }
    }
    if (deposits_.size() == before) return;
    for (int k = cells.begin; k < cells.end; ++k) {
      profiles_.values.push_back(static_cast<Real>(along_z.at(k)));
    }
  }

  void add(const DenseCurrent& current, int i, std::span<const DensePoint> row) {
    const IndexRange cells = deposit_cells(row);
    const int profile = next_profile();
    place(i, row[0].index[1],
          {axis_of(current.component), model_.unit_signal(), cells, profile, 1});
    profiles_.values.resize(profile + cells.size());
    for (const DensePoint& point : row) {
      profiles_.dense_terms.push_back(
          {profile + point.index[2] - cells.begin, profiles_.dense_weights, point.signals});
      profiles_.dense_weights += point.signals.size();
    }
  }

  const Model& model_;
  const ShardPlan& shard_;
  std::span<Segment> segments_;
  HostProfiles<Real>& profiles_;
  InRows<Deposit<Real>> deposits_;
};

InRows<Tap> list_taps(const Model& model, const ShardPlan& shard, Field field,
                      std::span<Segment> segments) {
  InRows<Tap> taps;
  for (int slot = 0; slot < std::ssize(shard.taps); ++slot) {
    const TapPoint& tap = model.monitors.taps[shard.taps[slot]];
    if (field_of(tap.component) != field || tap.group >= 0) continue;
    const Site site{shard.slab.local(tap.index[0]), tap.index[1], tap.index[2]};
    taps.push_back({shard.layout.row_index(site), {axis_of(tap.component), site[2], slot}});
    mark(shard.layout, site, segments);
  }
  return taps;
}

InRows<Kick> list_kicks(const ShardPlan& shard, std::span<Segment> segments) {
  InRows<Kick> kicks;
  kicks.reserve(shard.lumped.kicks.size());
  for (const auto& [site, axis, slot] : shard.lumped.kicks) {
    kicks.push_back({shard.layout.row_index(site), {axis, site[2], slot}});
    mark(shard.layout, site, segments);
  }
  return kicks;
}

}  // namespace

template <class Real>
HostTerms<Real> bin_terms(const Model& model, const ShardPlan& shard, Field field, bool seeded,
                          std::span<Segment> segments, HostProfiles<Real>& profiles) {
  HostTerms<Real> terms;
  if (!shard.counts.has_terms(field)) return terms;
  terms.rows.resize(Index{shard.slab.stored()} * shard.layout.rows + 1);
  terms.deposits = sort_by_row(DepositList(model, shard, segments, profiles).list(field, seeded),
                               &RowTerms::deposits, terms.rows);
  if (field == kElectric) {
    terms.kicks = sort_by_row(list_kicks(shard, segments), &RowTerms::kicks, terms.rows);
  }
  terms.taps = sort_by_row(list_taps(model, shard, field, segments), &RowTerms::taps, terms.rows);
  return terms;
}

template <class Real>
std::vector<Real> list_dense_weights(const Model& model, std::span<const DenseCurrent> currents,
                                     const ShardPlan& shard) {
  std::vector<Real> weights;
  weights.reserve(shard.counts.dense_weights);
  for (const Field field : {kElectric, kMagnetic}) {
    for (const DenseCurrent& current : currents) {
      if (field_of(current.component) != field) continue;
      const double drive = model.drive_of(current.component, 1);
      for_each_row(current, model.grid()[0], shard.slab, [&](int /*i*/, auto row) {
        for (const DensePoint& point : row) {
          for (const double weight : current.weights_of(point)) {
            weights.push_back(static_cast<Real>(drive * weight));
          }
        }
      });
    }
  }
  return weights;
}

template std::vector<float> list_dense_weights(const Model&, std::span<const DenseCurrent>,
                                               const ShardPlan&);
template std::vector<double> list_dense_weights(const Model&, std::span<const DenseCurrent>,
                                                const ShardPlan&);
template HostTerms<float> bin_terms(const Model&, const ShardPlan&, Field, bool, std::span<Segment>,
                                    HostProfiles<float>&);
template HostTerms<double> bin_terms(const Model&, const ShardPlan&, Field, bool,
                                     std::span<Segment>, HostProfiles<double>&);

}  // namespace yeescope
