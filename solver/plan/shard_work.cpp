// What a shard costs beyond its planes: its launches and messages, and how well it fills a device.
#include <algorithm>

#include "backend/cpu/parallel.h"
#include "plan/feature_work.h"
#include "plan/tile_work.h"
#include "plan/work_count.h"

namespace yeescope {
namespace {

// In launches' worth of the host's time: a message is a copy and two waits for events.
constexpr double kCallsInMessage = 2.3;

// The kernels of one field set. Solving for E is followed by settling it.
int kernels_in(const Phase& phase) {
  if (phase.beside_seams) return 0;
  return phase.work == PhaseWork::solve ? 2 : 1;
}

// A small shard takes only some of the threads, and if it takes one, starts no others.
void limit_threads(const ShardPlan& shard, int threads, Tally& work) {
  const Index cells = Index{shard.slab.planes.size()} * shard.layout.rows * shard.layout.pitch;
  const auto team = static_cast<double>(std::clamp<Index>(cells / cpu::kLeastShare, 1, threads));
  for (const Work shared : {Work::arithmetic, Work::filled, Work::solving, Work::sources}) {
    work[shared] *= threads / team;
  }
  // In a sweep, each thread takes again the planes at the ends of its share.
  if (shard.counts.copies > 1) {
    const int planes = shard.sweep_planes();
    work[Work::arithmetic] *=
        (divide_up(planes, static_cast<int>(team)) + shard.slab.halo) * team / planes;
  }
  if (team == 1) work[Work::launches] = 0;
}

// A run that is swept through again and again stays whole in a cache of twice its size, and hardly
// at all in a smaller one.
double cached_share(const DeviceInfo& device, double working_set) {
  if (device.cache_bytes == 0) return 0;
  return std::clamp((1.1 - working_set / static_cast<double>(device.cache_bytes)) / 0.6, 0.0, 1.0);
}

}  // namespace

void WorkCount::add_phases(const PlanData& plan, const ShardPlan& shard, Tally& work) const {
  const bool has_halos = shard.slab.neighbours[kLow] || shard.slab.neighbours[kHigh];
  const double each = sweeps_ * model_.field_sets;
  for (const Phase& phase : plan.phases) {
    const auto [edges, interior] = divide_slab(shard.slab, plan.edges_first ? phase.halo : Halo{});
    for (const IndexRange planes : {edges[kLow], edges[kHigh], interior}) {
      if (planes.empty() || phase.work == PhaseWork::none) continue;
      work += seam_work(model_, shard.layout, phase, planes.size());
      const int most = phase.sweeps() ? shard.sweep_planes() : planes.size();
      for (int first = planes.begin; first < planes.end; first += most) {
        work[Work::launches] += each * kernels_in(phase);
        if (!tiling_ || !phase.sweeps()) continue;
        work += launch_tile_work({&model_, &device_, steps_, sweeps_}, shard,
                                 {first, std::min(first + most, planes.end)});
      }
    }
    work[Work::exchanges] += has_halos ? sweeps_ : 0;
    for (const Side side : {kLow, kHigh}) {
      if (shard.slab.neighbours[side] && phase.halo[side].count > 0) {
        work[Work::calls] += kCallsInMessage * each;
      }
    }
  }
}

void WorkCount::add_lumped(const PlanData& plan, const ShardPlan& shard, Tally& work) const {
  for (IndexRange passes{0, shard.lumped.passes()}; !passes.empty();) {
    passes.begin =
        passes.begin == 0 && !plan.parcels.empty() ? 1 : shard.lumped.next_launch(passes).end;
    work[Work::launches] += model_.field_sets;
  }
  const std::size_t own = owner_of(plan.shards, shard.slab.planes.begin);
  for (const Parcel& parcel : plan.parcels) {
    work[Work::calls] += parcel.shards[0] == own ? kCallsInMessage * model_.field_sets : 0;
  }
  // Before a sweep of two steps, the planes that are sampled take the first by themselves.
  const double looks = 1 - sweeps_;
  for (const IndexRange planes : shard.lumped.ahead) {
    const double bytes = 2 * set_bytes_ * looks * (planes.size() + 1) * shard.layout.record;
    work[Work::launches] += looks * model_.field_sets;
    work[Work::fused] += bytes;
    work[Work::arithmetic] += 1.5 * bytes;
    if (tiling_) work += launch_tile_work({&model_, &device_, 1, looks}, shard, planes);
  }
}

bool WorkCount::stages_fields() const {
  return std::ranges::any_of(model_.monitors.list, [&](const CompiledMonitor& monitor) {
    return monitor.band < 0 && !monitor.patches.empty() && samples_per_step(monitor) >= batch_rate_;
  });
}

void WorkCount::add_launches(const PlanData& plan, const ShardPlan& shard, Tally& work) const {
  add_phases(plan, shard, work);
  add_lumped(plan, shard, work);
  double& kernels = work[Work::launches];
  kernels += model_.field_sets * batch_rate_;
  if (shard.counts.dense_terms > 0) kernels += sweeps_ * model_.field_sets * driven_share_;
  for (std::size_t m = 0; m < model_.monitors.list.size(); ++m) {
    if (shard.patches_of(m).empty()) continue;
    kernels += samples_per_step(model_.monitors.list[m]) * model_.field_sets / model_.turns();
  }
  // The halos that come round a Bloch seam across x are turned by its phase.
  if (model_.grid()[0].bloch_phase() != 0) kernels += 2.0 / static_cast<double>(plan.shards.size());
  work[Work::calls] += kernels + work[Work::exchanges];
  if (plan.can_replay() && !stages_fields()) work[Work::calls] = 0;
  work[Work::batches] += batch_rate_ * model_.field_sets;
}

Tally WorkCount::in_shard(const PlanData& plan, const ShardPlan& shard, double working_set) const {
  Tally work = in_planes(shard.slab.planes);
  // The launches that really run take the place of each plane's even share of the tiles.
  work[Work::tiles] = work[Work::layer_tiles] = work[Work::second_step] = 0;
  add_launches(plan, shard, work);
  // One block sums each plane's energy, so few planes leave processors idle.
  work[Work::energy] *= std::max(1.0, 1.0 * device_.processors / shard.slab.planes.size());
  const double cached = cached_share(device_, working_set);
  for (const Work streamed : kStreamed) {
    work[Work::cached] += cached * work[streamed];
    work[streamed] *= 1 - cached;
  }
  const double sums = 2.0 * value_bytes(model_) * static_cast<double>(shard.counts.sums);
  const double cached_sums = cached_share(device_, working_set + sums) * work[Work::spectra];
  work[Work::cached] += cached_sums;
  work[Work::spectra] -= cached_sums;
  if (device_.kind == DeviceKind::cpu) limit_threads(shard, device_.processors, work);
  return work;
}

}  // namespace yeescope
