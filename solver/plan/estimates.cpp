#include "plan/estimates.h"

#include "kernels/medium.h"
#include "model/constants.h"

namespace yeescope {
namespace {

constexpr double kCsvBytesPerValue = 24;

Index to_count(double value) { return static_cast<Index>(std::min(value, double{kNever})); }

// The pulse, and then a few crossings of the domain. A resonant structure takes longer.
Index expected_steps(const Model& model) {
  if (!model.stop.decay) return model.stop.last_step;
  const double crossing = norm(size(domain_of(model.grid()))) *
                          densest_index(model.geometry.substances()) / kLightSpeed;
  return std::min(model.stop.last_step,
                  model.excitation.end() + steps_to_reach(2 * crossing, model.time_step.seconds));
}

double seconds_per_step(const PlanData& plan) {
  constexpr double kReachedBandwidth = 0.75;
  constexpr double kThreadBandwidth = 15e9;
  constexpr double kLaunchSeconds = 4e-6;
  const PlanConfig& config = plan.config;
  const DeviceInfo& device = config.devices.front();
  const bool on_cpu = device.kind == DeviceKind::cpu;
  const double bandwidth = on_cpu ? kThreadBandwidth * std::min(device.processors, 8)
                                  : kReachedBandwidth * device.bandwidth;
  const double values = on_cpu || config.schedule == Schedule::split ? 18 : 12;
  const double bytes = values * value_bytes(*plan.model) * static_cast<double>(config.cells);
  return bytes / (bandwidth * static_cast<double>(config.devices.size())) +
         kLaunchSeconds * static_cast<double>(plan.phases.size() * plan.shards.size());
}

Index halo_bytes(const PlanData& plan, const Slab& slab) {
  Index values = 0;
  for (const Phase& phase : plan.phases) {
    for (const Side side : {kLow, kHigh})
      values += slab.neighbours[side] ? phase.halo[side].count : 0;
  }
  return values * value_bytes(*plan.model) * plan.model->field_sets / plan.config.steps_per_sweep;
}

struct OutputSize {
  double table_values = 0;
  double array_values = 0;
  double largest_frame = 0;  // the most bytes that are on the host at once while writing
};

OutputSize output_size(const PlanData& plan) {
  const Model& model = *plan.model;
  OutputSize size;
  for (const CompiledMonitor& monitor : model.monitors.list) {
    const auto channels = static_cast<double>(monitor.channels.size());
    const auto rows =
        static_cast<double>(monitor.band < 0 ? plan.config.expected_steps
                                             : std::ssize(model.monitors.bands[monitor.band]));
    size.table_values += rows * (2 + (monitor.band < 0 ? 1 : 2) * channels);
  }
  const auto add_array = [&](double points, double frames) {
    size.array_values += points * frames;
    size.largest_frame = std::max(size.largest_frame, 2 * points * value_bytes(model));
  };
  for (const ShardPlan& shard : plan.shards) {
    for (const ShardPatch& part : shard.patches) {
      const CompiledMonitor& monitor = model.monitors.list[part.monitor];
      if (!std::holds_alternative<PhasorArray>(monitor.output)) continue;
      add_array(static_cast<double>(part.view.points()),
                2 * static_cast<double>(model.monitors.bands[monitor.band].size()));
    }
    if (model.spec().run.save_fields) {
      add_array(
          (shard.slab.planes.size() + 1.0) * (shard.layout.rows + 1) * (shard.layout.depth + 1),
          6 * model.field_sets);
    }
  }
  return size;
}

// The tables of one shard at a time pass through the host, and once more while they are joined.
double meshing_bytes(const PlanData& plan) {
  double most = 0;
  for (const ShardPlan& shard : plan.shards) {
    const auto entries = static_cast<double>(std::ranges::max(shard.counts.entries));
    const double rows = static_cast<double>(shard.slab.stored()) * shard.layout.rows;
    most = std::max(most, 4 * entries * kEntrySize * value_bytes(*plan.model) +
                              rows * (shard.layout.segments_per_row() + 2) * sizeof(Segment) +
                              64 * static_cast<double>(shard.counts.deposits));
  }
  return most;
}

double batch_bytes(const Model& model) {
  const Index phases = samples_per_batch(model) * band_offsets(model).back();
  const Index values =
      model.stop.batch * (std::ssize(model.monitors.taps) + std::ssize(model.sources.signals));
  return 16.0 * model.field_sets * static_cast<double>(2 * phases + values);
}

}  // namespace

void add_estimates(PlanData& plan) {
  PlanConfig& config = plan.config;
  const Model& model = *plan.model;
  config.expected_steps = expected_steps(model);
  config.expected_seconds = static_cast<double>(config.expected_steps) * seconds_per_step(plan);
  for (std::size_t n = 0; n < plan.shards.size(); ++n) {
    config.shards[n].halo_bytes = halo_bytes(plan, plan.shards[n].slab);
  }
  const OutputSize output = output_size(plan);
  constexpr double kBytesPerFile = 16384;
  config.disk_bytes = to_count(
      output.table_values * kCsvBytesPerValue + output.array_values * value_bytes(model) +
      static_cast<double>(model.scene.json().size()) +
      kBytesPerFile * static_cast<double>(plan.shards.size() + model.monitors.list.size() + 2));
  config.host_bytes = to_count(batch_bytes(model) + output.table_values * (16 + kCsvBytesPerValue) +
                               std::max(meshing_bytes(plan), output.largest_frame));
}

}  // namespace yeescope
