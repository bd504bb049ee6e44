#include "plan/lumped_plan.h"

#include <map>
#include <set>

#include "plan/shard_plan.h"

namespace yeescope {
namespace {

using SampleName = std::pair<int, const LumpedGroup::Sample*>;  // its group, and itself
/// By sender and receiver.
using Traffic = std::map<std::array<std::size_t, 2>, std::vector<SampleName>>;

int plane_of(const LumpedGroup::Sample& sample) { return sample.edges.front().edge.index[0]; }

// A plane may be both a shard's own and, round a period, in its halo.
std::multimap<int, int> local_planes(const Model& model, const Slab& slab) {
  std::multimap<int, int> planes;
  for (int i = 0; i < slab.stored(); ++i) {
    if (const auto plane = slab.source_of(model.grid()[0], i)) planes.emplace(*plane, i);
  }
  return planes;
}

class ShardCutter {
 public:
  ShardCutter(const Model& model, ShardPlan& shard)
      : model_(model),
        shard_(shard),
        plan_(shard.lumped),
        planes_(local_planes(model, shard.slab)) {
    for (int g = 0; g < std::ssize(model.lumped.groups); ++g) {
      const LumpedGroup& group = model.lumped.groups[g];
      const auto is_held = [&](const auto& sample) { return planes_.contains(plane_of(sample)); };
      if (std::ranges::none_of(group.samples, is_held)) continue;
      plan_.members.push_back({g, plan_.slots, shard.slab.planes.contains(group.anchor)});
      slots_[g].assign(group.program.slots(), -1);
      for (const Program::State& state : group.program.states()) slot(g, state.slot);
    }
    plan_.states = plan_.slots;
  }

  IndexRange receive(const std::vector<SampleName>& samples) {
    const int first = plan_.slots;
    for (const auto& [group, sample] : samples) slot(group, sample->slot);
    return {first, plan_.slots};
  }

  IndexRange send(const std::vector<SampleName>& samples) {
    const int first = plan_.slots;
    for (const auto& named : samples) add_sample(*named.second, plan_.slots++);
    return {first, plan_.slots};
  }

  void finish() {
    for (int slot = 0; slot < std::ssize(shard_.taps); ++slot) {
      const TapPoint& tap = model_.monitors.taps[shard_.taps[slot]];
      if (tap.group >= 0) {
        add(kLast, {RowKind::record, slot}, terms_of(tap.group, Linear(tap.slot)));
      } else if (field_of(tap.component) == kElectric) {
        field_taps_[place_of({tap.index, axis_of(tap.component)},
                             shard_.slab.local(tap.index[0]))] = slot;
      }
    }
    for (const LumpedPlan::Member& member : plan_.members) add_group(member.group);
    list_runs_ahead();
    shard_.counts.kicks[kElectric] = std::ssize(plan_.kicks);
    for (const auto& [stage, rows] : passes_) {
      for (auto [row, terms] : rows) {
        row.terms.begin = static_cast<int>(plan_.terms.size());
        std::ranges::copy(terms, std::back_inserter(plan_.terms));
        row.terms.end = static_cast<int>(plan_.terms.size());
        plan_.rows.push_back(row);
      }
      plan_.starts.push_back(static_cast<int>(plan_.rows.size()));
    }
  }

 private:
  static constexpr int kLast = 1 << 20;
  using Terms = std::vector<LumpedTerm>;

  [[nodiscard]] bool looks_ahead() const { return shard_.slab.halo > 1; }

  // A run costs a launch and two planes more than its own, so near ones are joined.
  void list_runs_ahead() {
    constexpr int kLongestGap = 3;
    for (const int plane : sampled_planes_) {
      if (plan_.ahead.empty() || plane > plan_.ahead.back().end + kLongestGap) {
        plan_.ahead.push_back({plane, plane});
      }
      plan_.ahead.back().end = plane + 1;
    }
  }

  int slot(int group, int own) {
    int& given = slots_.at(group)[own];
    if (given < 0) given = plan_.slots++;
    return given;
  }

  Terms terms_of(int group, const Linear& sum, double factor = 1) {
    Terms terms;
    for (const auto& [own, weight] : sum.terms()) {
      terms.push_back({slot(group, own), factor * weight});
    }
    return terms;
  }

  [[nodiscard]] Index place_of(const Edge& edge, int local) const {
    const Layout& layout = shard_.layout;
    return Index{local} * layout.record + layout.component(kElectric, edge.axis) +
           layout.cell({local, edge.index[1], edge.index[2]});
  }

  void add(int stage, const LumpedRow& row, Terms terms) {
    passes_[stage].emplace_back(row, std::move(terms));
  }

  void add_sample(const LumpedGroup::Sample& sample, int target) {
    Terms terms;
    for (const auto& [edge, weight] : sample.edges) {
      terms.push_back(
          {place_of(edge, shard_.slab.local(edge.index[0])), weight * model_.field_unit});
    }
    add(0, {RowKind::sample, target}, std::move(terms));
    if (looks_ahead()) sampled_planes_.insert(shard_.slab.local(plane_of(sample)));
  }

  // The halos have arrived by then, so their copies of an edge are given the same deposit.
  void add_deposit(int group, const LumpedGroup::Deposit& deposit) {
    const auto [first, end] = planes_.equal_range(deposit.edge.index[0]);
    for (auto plane = first; plane != end; ++plane) {
      const Index place = place_of(deposit.edge, plane->second);
      const auto tap = field_taps_.find(place);
      const auto& [index, axis] = deposit.edge;
      const int kick = looks_ahead() ? plan_.slots++ : -1;
      if (looks_ahead()) plan_.kicks.push_back({{plane->second, index[1], index[2]}, axis, kick});
      add(kLast,
          {.kind = RowKind::deposit,
           .target = place,
           .tap = tap == field_taps_.end() ? -1 : tap->second,
           .kick = kick},
          terms_of(group, deposit.change, 1 / model_.field_unit));
    }
  }

  void add_group(int g) {
    const LumpedGroup& group = model_.lumped.groups[g];
    passes_.try_emplace(0);
    for (const LumpedGroup::Sample& sample : group.samples) {
      if (shard_.slab.planes.contains(plane_of(sample))) add_sample(sample, slot(g, sample.slot));
    }
    for (const LumpedGroup::Input& input : group.inputs) {
      add(0, {RowKind::input, slot(g, input.slot)}, {{std::ssize(plan_.inputs), 1}});
      plan_.inputs.push_back(&input);
    }
    for (const auto& [target, sum, when, stage] : group.program.rows()) {
      add(stage,
          {.target = slot(g, target),
           .selector = when.selector < 0 ? -1 : slot(g, when.selector),
           .variant = when.variant},
          terms_of(g, sum));
    }
    for (const Program::State& state : group.program.states()) {
      add(kLast, {RowKind::sum, slot(g, state.slot)}, terms_of(g, Linear(state.next)));
    }
    for (const LumpedGroup::Deposit& deposit : group.deposits) add_deposit(g, deposit);
  }

  const Model& model_;
  ShardPlan& shard_;
  LumpedPlan& plan_;
  std::multimap<int, int> planes_;
  std::map<int, std::vector<int>> slots_;  // by group, the shard's for each of its own
  std::map<Index, int> field_taps_;
  std::set<int> sampled_planes_;
  std::map<int, std::vector<std::pair<LumpedRow, Terms>>> passes_;
};

Traffic traffic_between(const Model& model, std::span<const ShardPlan> shards) {
  Traffic traffic;
  for (std::size_t to = 0; to < shards.size(); ++to) {
    for (const LumpedPlan::Member& member : shards[to].lumped.members) {
      for (const LumpedGroup::Sample& sample : model.lumped.groups[member.group].samples) {
        const std::size_t from = owner_of(shards, plane_of(sample));
        if (from != to) traffic[{from, to}].emplace_back(member.group, &sample);
      }
    }
  }
  return traffic;
}

}  // namespace

IndexRange LumpedPlan::next_launch(IndexRange passes) const {
  const auto is_short = [&](int pass) {
    return starts[pass + 1] - starts[pass] <= kShortLumpedPass;
  };
  IndexRange taken{passes.begin, passes.begin + 1};
  while (taken.end < passes.end && taken.size() < kMostLumpedPasses && is_short(taken.begin) &&
         is_short(taken.end)) {
    ++taken.end;
  }
  return taken;
}

std::vector<Parcel> plan_lumped(const Model& model, std::span<ShardPlan> shards) {
  if (model.lumped.groups.empty()) return {};
  std::vector<ShardCutter> cutters;
  cutters.reserve(shards.size());
  for (ShardPlan& shard : shards) cutters.emplace_back(model, shard);
  std::vector<Parcel> parcels;
  for (const auto& [ends, samples] : traffic_between(model, shards)) {
    parcels.push_back({ends, {cutters[ends[0]].send(samples), cutters[ends[1]].receive(samples)}});
  }
  for (ShardCutter& cutter : cutters) cutter.finish();
  return parcels;
}

}  // namespace yeescope
