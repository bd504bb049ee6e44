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
      driven_share_(
          per_expected_step(model, std::min(model.excitation.end(), model.stop.expected_steps))),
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
      work[Work::cut] += values * set_bytes_ * sweeps_ * driven_share_;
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
