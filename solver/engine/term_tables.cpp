#include "engine/term_tables.h"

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
InRows<Deposit<Real>> list_deposits(const Model& model, const ShardPlan& shard,
                                    std::vector<Real>& profiles, std::span<Segment> segments) {
  InRows<Deposit<Real>> deposits;
  for (const Current& current : model.sources.currents) {
    const auto& [along_x, along_y, along_z] = current.profiles;
    const IndexRange cells = deposit_cells(current);
    const std::size_t before = deposits.size();
    for (int i = 0; i < shard.slab.stored(); ++i) {
      const auto plane = shard.slab.source_of(model.grid()[0], i);
      if (!plane || along_x.at(*plane) == 0) continue;
      for (int j = along_y.first; j < along_y.indices().end; ++j) {
        if (along_y.at(j) == 0) continue;
        const double weight = model.drive_of(current) * along_x.at(*plane) * along_y.at(j);
        deposits.push_back({shard.layout.row_index({i, j, 0}),
                            {current.axis, current.signal, cells, std::ssize(profiles),
                             static_cast<Real>(weight)}});
        for (int k = cells.begin; k < cells.end; k += kAlignment) {
          mark(shard.layout, {i, j, k}, segments);
        }
      }
    }
    if (deposits.size() == before) continue;
    for (int k = cells.begin; k < cells.end; ++k) {
      profiles.push_back(static_cast<Real>(along_z.at(k)));
    }
  }
  return deposits;
}

InRows<Tap> list_taps(const Model& model, const ShardPlan& shard, Field field,
                      std::span<Segment> segments) {
  InRows<Tap> taps;
  for (int slot = 0; slot < std::ssize(shard.taps); ++slot) {
    const auto& [component, index] = model.monitors.taps[shard.taps[slot]];
    if (field_of(component) != field) continue;
    const Site site{shard.slab.local(index[0]), index[1], index[2]};
    taps.push_back({shard.layout.row_index(site), {axis_of(component), site[2], slot}});
    mark(shard.layout, site, segments);
  }
  return taps;
}

}  // namespace

template <class Real>
HostTerms<Real> bin_terms(const Model& model, const ShardPlan& shard, Field field,
                          std::span<Segment> segments) {
  HostTerms<Real> terms;
  if (!shard.counts.has_terms(field)) return terms;
  terms.rows.resize(Index{shard.slab.stored()} * shard.layout.rows + 1);
  if (field == kElectric) {
    terms.deposits = sort_by_row(list_deposits(model, shard, terms.profiles, segments),
                                 &RowTerms::deposits, terms.rows);
  }
  terms.taps = sort_by_row(list_taps(model, shard, field, segments), &RowTerms::taps, terms.rows);
  return terms;
}

template HostTerms<float> bin_terms(const Model&, const ShardPlan&, Field, std::span<Segment>);
template HostTerms<double> bin_terms(const Model&, const ShardPlan&, Field, std::span<Segment>);

}  // namespace yeescope
