#include "plan/work_count.h"

#include <cmath>

#include "plan/deposit_rows.h"
#include "plan/feature_work.h"
#include "plan/tile_choice.h"
#include "plan/tile_work.h"

namespace yeescope {
namespace {

int shared_planes(IndexRange a, IndexRange b) {
  return std::max(0, std::min(a.end, b.end) - std::max(a.begin, b.begin));
}

double per_expected_step(const Model& model, Index count) {
  return static_cast<double>(count) / static_cast<double>(model.stop.expected_steps);
}

double spectrum_rate(const Model& model) {
  const Index sampled = std::max<Index>(0, model.stop.expected_steps - model.sampling.first);
  return per_expected_step(model, sampled) / static_cast<double>(model.sampling.stride);
}

double driven_share(const Model& model) {
  return per_expected_step(model, std::min(model.excitation.end(), model.stop.expected_steps));
}

// In launches' worth of the host's time: a message is a copy and two waits for events.
constexpr double kCallsInMessage = 2.3;

// The kernels of one field set. Solving for E is followed by settling it.
int kernels_in(const Phase& phase) {
  if (phase.beside_seams) return 0;
  return phase.work == PhaseWork::solve ? 2 : 1;
}

constexpr std::array kStreamed{Work::split, Work::fused, Work::layers, Work::z_layers,
                               Work::cut,   Work::poles, Work::coupled};

// A small shard takes only some of the threads, and if it takes one, starts no others.
void limit_threads(const ShardPlan& shard, int threads, Tally& work) {
  constexpr Index kLeastShare = 8192;
  const Index cells = Index{shard.slab.planes.size()} * shard.layout.rows * shard.layout.pitch;
  const auto team = static_cast<double>(std::clamp<Index>(cells / kLeastShare, 1, threads));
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

double streamed_bytes(const Tally& work) {
  double bytes = work[Work::cached] + work[Work::spectra] + work[Work::energy];
  for (const Work streamed : kStreamed) bytes += work[streamed];
  return bytes;
}

WorkCount::WorkCount(const Model& model, const Census& census, const PlanConfig& config)
    : model_(model),
      census_(census),
      device_(config.devices.front()),
      fused_(config.schedule == Schedule::fused),
      steps_(config.steps_per_sweep),
      set_bytes_(value_bytes(model) * model.field_sets),
      sample_rate_(spectrum_rate(model)),
      batch_rate_(
          per_expected_step(model, divide_up<Index>(model.stop.expected_steps, model.stop.batch))),
      layout_(make_layout(model.grid(), {.planes = {0, model.grid()[0].stored()}, .halo = 0})) {
  if (steps_ > 1) {
    // A sweep stops short where something looks, so an odd stride ends with a single step.
    const double looks = observed_share();
    sweeps_ = looks > 0
                  ? std::min(1.0, std::ceil(std::round(1 / looks) / steps_) / std::round(1 / looks))
                  : 1.0 / steps_;
  }
  if (fused_ && device_.kind == DeviceKind::cuda) {
    tiling_ = choose_tiling(layout_, model.grid()[0].stored(), steps_, value_bytes(model), device_);
  }
}

// Two passes each read six components and write three. A fused sweep reads and writes all six once.
// Each of an axis's four arrays of CPML memory is read and written.
void WorkCount::add_fields(IndexRange planes, Tally& work) const {
  const double swept = set_bytes_ * sweeps_;
  const double cells = static_cast<double>(planes.size()) * layout_.rows * layout_.pitch;
  work[fused_ ? Work::fused : Work::split] += (fused_ ? 12 : 18) * swept * cells;
  const Layers& x = layout_.layers[0];
  const double x_planes = shared_planes(planes, x.low) + shared_planes(planes, x.high);
  work[Work::layers] += 8 * swept * x_planes * layout_.memory_size(0);
  work[Work::layers] += 8 * swept * planes.size() * layout_.memory_size(1);
  work[Work::z_layers] += 8 * swept * planes.size() * layout_.memory_size(2);
  work[Work::energy] += 6 * set_bytes_ * cells * batch_rate_;
}

void WorkCount::add_media(IndexRange planes, Tally& work) const {
  // The last segment of a row may be short.
  const double segment = 3.0 * layout_.pitch / layout_.segments_per_row() * set_bytes_;
  for (const Field field : {kElectric, kMagnetic}) {
    const double bytes = segment * (field == kElectric && census_.conducts ? 2 : 1);
    for (int plane = planes.begin; plane < planes.end; ++plane) {
      const Index flat = census_.flat_segments[field][plane];
      work[Work::cut] +=
          bytes * sweeps_ * static_cast<double>(census_.cut_segments[field][plane] - flat);
      work[Work::filled] +=
          bytes * static_cast<double>(census_.filled_segments[field][plane] + flat);
    }
  }
}

void WorkCount::add_sources(IndexRange planes, Tally& work) const {
  for (const Current& current : model_.sources.currents) {
    const double rows = static_cast<double>(shared_planes(planes, current.profiles[0].indices())) *
                        current.profiles[1].indices().size();
    // Every pack of a segment with a source in it looks through its row's list.
    work[Work::sources] +=
        rows * round_up(deposit_cells(current).size(), kSegmentCells) * model_.field_sets;
  }
  for (const DenseCurrent& current : model_.sources.dense) {
    for_each_row(current.in_planes(planes), [&](std::span<const DensePoint> row) {
      work[Work::sources] += round_up(deposit_cells(row).size(), kSegmentCells) * model_.field_sets;
      // Its weights stream through as a cut segment's coefficients do.
      const auto values = static_cast<double>(row.size()) * (row[0].signals.size() + 5);
      work[Work::cut] += values * set_bytes_ * sweeps_ * driven_share(model_);
    });
  }
}

double WorkCount::samples_per_step(const CompiledMonitor& monitor) const {
  if (monitor.band >= 0) return sample_rate_;
  if (monitor.every == 0) return 0;
  const double rate = per_expected_step(model_, model_.stop.expected_steps / monitor.every);
  // Power needs E on both sides of a step.
  return std::holds_alternative<TimeFluxTable>(monitor.output) ? std::min(1.0, 2 * rate) : rate;
}

void WorkCount::add_monitors(IndexRange planes, Tally& work) const {
  for (const CompiledMonitor& monitor : model_.monitors.list) {
    const bool spectral = monitor.band >= 0;
    const double rate = samples_per_step(monitor) * (spectral ? model_.field_sets : 1);
    for (const Patch& patch : monitor.patches) {
      const double rows = rate * owned_points(model_.grid()[0], patch, planes) *
                          static_cast<double>(patch.points[1].size());
      const double points = rows * static_cast<double>(patch.points[2].size());
      const double bytes = points * value_bytes(model_);
      work[Work::sample_rows] += rows;
      work[Work::samples] += points;
      if (spectral) {
        const auto frequencies = static_cast<double>(model_.monitors.bands[monitor.band].size());
        work[Work::spectra] += 4 * bytes * frequencies;
        continue;
      }
      work[Work::downloads] += bytes;
      if (!std::holds_alternative<FrameView>(monitor.output)) work[Work::writing] += bytes;
    }
  }
}

Tally WorkCount::in_planes(IndexRange planes) const {
  Tally work = media_work(model_, census_, planes);
  work += lossy_face_work(model_, census_, planes);
  add_fields(planes, work);
  add_media(planes, work);
  add_sources(planes, work);
  add_monitors(planes, work);
  for (const Work streamed : kStreamed) work[Work::arithmetic] += work[streamed] / sweeps_;
  work[Work::arithmetic] += work[Work::fused] / sweeps_ / 2;  // as much as two passes
  work[Work::arithmetic] += work[Work::spectra];
  if (tiling_) {
    work += plane_tile_work({&model_, &device_, steps_, sweeps_}, layout_, *tiling_, planes);
  }
  return work;
}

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
  if (shard.counts.dense_terms > 0) kernels += sweeps_ * model_.field_sets * driven_share(model_);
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

Tally WorkCount::on_host() const {
  Tally work;
  double& products = work[Work::probes];
  products = static_cast<double>(model_.monitors.taps.size() + model_.sources.signals.size());
  // A band's phases are turned and converted, and its waveform summed.
  products += 2 * sample_rate_ * static_cast<double>(band_offsets(model_).back());
  for (const CompiledMonitor& monitor : model_.monitors.list) {
    const auto channels = static_cast<double>(monitor.channels.size());
    products += monitor.band < 0
                    ? 8 * channels
                    : sample_rate_ * channels *
                          static_cast<double>(8 + model_.monitors.bands[monitor.band].size());
  }
  return work;
}

double WorkCount::observed_share() const {
  double share = 0;
  for (const CompiledMonitor& monitor : model_.monitors.list) {
    if (!monitor.patches.empty()) share = std::max(share, samples_per_step(monitor));
  }
  return share;
}

}  // namespace yeescope
