#include "plan/estimates.h"

#include "kernels/medium.h"
#include "mesh/material_lattice.h"

namespace yeescope {
namespace {

constexpr double kCsvBytesPerValue = 24;

Index to_count(double value) { return static_cast<Index>(std::min(value, double{kNever})); }

// A GPU deals memory out in pages. Its context, which is not free memory, holds the kernels.
Index device_bytes(const DeviceInfo& device, Index workspace) {
  constexpr Index kPage = Index{2} << 20;

  return device.kind == DeviceKind::cpu ? workspace : round_up(workspace, kPage);
}

Index halo_bytes(const PlanData& plan, const Slab& slab) {
  Index values = 0;
  for (const Phase& phase : plan.phases) {
    for (const Side side : {kLow, kHigh}) {
      values += slab.neighbours[side] ? phase.halo[side].count : 0;
    }
  }
  return values * value_bytes(*plan.model) * plan.model->field_sets / plan.config.steps_per_sweep;
}

struct OutputSize {
  double table_values = 0;
  double array_values = 0;
  double stored_frames = 0;  // of each dataset in each shard
  double largest_frame = 0;  // the most values that are on the host at once while writing
  double staged_values = 0;  // on the host throughout, for snapshots and frames

  void add_array(double points, double frames, double at_once) {
    array_values += points * frames;
    stored_frames += frames;
    largest_frame = std::max(largest_frame, points * at_once);
  }
};

void add_patch(const Model& model, const CompiledMonitor& monitor, double points, bool shown,
               OutputSize& size) {
  const double values =
      monitor.band < 0 ? 1 : 2 * static_cast<double>(model.monitors.bands[monitor.band].size());
  if (std::holds_alternative<PhasorArray>(monitor.output)) size.add_array(points, values, 2);
  if (std::holds_alternative<FarFieldTable>(monitor.output)) size.array_values += points * values;
  if (std::holds_alternative<MaterialArray>(monitor.output)) {
    size.add_array(points, kMaterialValues, kMaterialValues);
  }
  if (std::holds_alternative<SnapshotArray>(monitor.output)) {
    const Index frames = model.stop.expected_steps / monitor.every;
    size.add_array(points, static_cast<double>(frames), 1);
  }
  // A far field holds a frequency of its surface, and as much again of tables, in complex doubles.
  // Power against time holds its surface, and E once more, in doubles.
  const double doubles = 8.0 / value_bytes(model) * points;
  if (std::holds_alternative<FarFieldTable>(monitor.output)) size.staged_values += 4 * doubles;
  if (std::holds_alternative<TimeFluxTable>(monitor.output)) size.staged_values += 2 * doubles;
  if (shown || monitor.every > 0) size.staged_values += (kCaptureSlots + 1) * points * values;
}

double table_values(const Model& model, const CompiledMonitor& monitor) {
  constexpr double kPatternColumns = 16;
  constexpr double kModeColumns = 13;
  const auto channels = static_cast<double>(monitor.channels.size());
  const auto steps = static_cast<double>(model.stop.expected_steps);
  if (std::holds_alternative<TimeFluxTable>(monitor.output)) {
    return 3 * steps / static_cast<double>(monitor.every);
  }
  if (monitor.band < 0) return channels > 0 ? steps * (1 + channels) : 0;
  const auto frequencies = static_cast<double>(model.monitors.bands[monitor.band].size());
  if (const auto* far = std::get_if<FarFieldTable>(&monitor.output)) {
    return frequencies * static_cast<double>(far->theta.size() * far->phi.size()) * kPatternColumns;
  }
  if (const auto* modes = std::get_if<ModeTable>(&monitor.output)) {
    return frequencies * modes->count * kModeColumns;
  }
  return frequencies * (2 + 2 * channels);
}

OutputSize output_size(const PlanData& plan) {
  const Model& model = *plan.model;
  OutputSize size;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    const CompiledMonitor& monitor = model.monitors.list[m];
    size.table_values += table_values(model, monitor);
    const bool shown = model.frames && std::ranges::count(model.frames->monitors, m) > 0;
    for (const Patch& patch : monitor.patches) {
      const auto plane = static_cast<double>(patch.points[1].size() * patch.points[2].size());
      for (const ShardPlan& shard : plan.shards) {
        add_patch(model, monitor, owned_points(model.grid()[0], patch, shard.slab.planes) * plane,
                  shown, size);
      }
    }
  }
  if (!model.spec().run.save_fields) return size;
  for (const ShardPlan& shard : plan.shards) {
    size.add_array(
        (shard.slab.planes.size() + 1.0) * (shard.layout.rows + 1) * (shard.layout.depth + 1),
        6 * model.field_sets, 1);
  }
  return size;
}

// The tables of one shard at a time pass through the host, and once more while they are joined.
double meshing_bytes(const PlanData& plan) {
  double most = 0;
  for (const ShardPlan& shard : plan.shards) {
    const auto entries = static_cast<double>(std::ranges::max(shard.counts.entries));
    const double rows = static_cast<double>(shard.slab.stored()) * shard.layout.rows;
    most = std::max(
        most,
        (4 * entries * kEntrySize + 2 * static_cast<double>(shard.media.table_values())) *
                value_bytes(*plan.model) +
            rows * (shard.layout.segments_per_row() + 2) * sizeof(Segment) +
            64 * static_cast<double>(std::ranges::max(shard.counts.deposits)) +
            16 * static_cast<double>(shard.counts.profile_values + shard.counts.dense_weights));
  }
  return most;
}

double batch_bytes(const Model& model) {
  const Index phases = samples_per_batch(model) * band_offsets(model).back();
  const Index values =
      model.stop.batch * (std::ssize(model.monitors.taps) + std::ssize(model.sources.signals));
  return 16.0 * model.field_sets * static_cast<double>(2 * phases + values);
}

void describe_coupling(PlanData& plan) {
  const Model& model = *plan.model;
  PlanConfig& config = plan.config;
  for (const LumpedGroup& group : model.lumped.groups) {
    config.coupled.push_back(
        {group.paths, owner_of(plan.shards, group.anchor), {}, group.program.states().size()});
  }
  for (std::size_t n = 0; n < plan.shards.size(); ++n) {
    for (const auto& member : plan.shards[n].lumped.members) {
      config.coupled[member.group].shards.push_back(n);
    }
  }
  for (const Parcel& parcel : plan.parcels) {
    config.terminal_bytes += Index{sizeof(double)} * model.field_sets * parcel.slots[0].size();
  }
  config.networks = model.lumped.networks;
  for (const GapReadings& gap : model.lumped.gaps) config.gaps.push_back(gap.place);
  config.turns = model.turns();
}

}  // namespace

void add_estimates(PlanData& plan) {
  PlanConfig& config = plan.config;
  const Model& model = *plan.model;
  config.expected_steps = model.stop.expected_steps * model.turns();
  config.expected_seconds = static_cast<double>(config.expected_steps) * config.step_time.total();
  for (std::size_t n = 0; n < config.devices.size(); ++n) {
    config.device_bytes.push_back(device_bytes(config.devices[n], plan.workspaces[n]));
  }
  for (std::size_t n = 0; n < plan.shards.size(); ++n) {
    config.shards[n].halo_bytes = halo_bytes(plan, plan.shards[n].slab);
  }
  describe_coupling(plan);
  const OutputSize output = output_size(plan);
  constexpr double kBytesPerFile = 16384;
  constexpr double kXdmfBytesPerFrame = 1000;
  config.disk_bytes = to_count(
      output.table_values * kCsvBytesPerValue + output.array_values * value_bytes(model) +
      output.stored_frames * kXdmfBytesPerFrame + static_cast<double>(model.scene.json().size()) +
      kBytesPerFile * static_cast<double>(plan.shards.size() + model.monitors.list.size() + 2));
  config.host_bytes = to_count(
      batch_bytes(model) + mode_bytes(model.modes) +
      output.table_values * (16 + kCsvBytesPerValue) + output.staged_values * value_bytes(model) +
      std::max(meshing_bytes(plan), output.largest_frame * value_bytes(model)));
}

}  // namespace yeescope
