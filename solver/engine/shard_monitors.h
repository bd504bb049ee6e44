// Binds a shard's patches to the kernels that sample them.
#pragma once

#include <algorithm>
#include <span>

#include "analysis/batch.h"
#include "plan/buffers.h"

namespace yeescope {

/// `Shard` describes these calls. Each `copy` is the one of the fields that holds the latest step.
template <class Real>
class ShardMonitors {
 public:
  ShardMonitors(const Model& model, const ShardPlan& shard, const ShardBuffers<Real>& buffers)
      : model_(model), plan_(shard), buffers_(buffers) {}

  [[nodiscard]] Bytes spectra(std::size_t monitor) const {
    const auto [first, count] = plan_.values_of(monitor);
    return as_bytes(buffers_.sums.part(first, count));
  }

  void add_to_spectra(Stream& stream, int copy, const Batch& batch, std::size_t sample) const {
    for (std::size_t next = 0; next < plan_.patches.size();) {
      const std::span<const ShardPatch> parts = plan_.patches_of(plan_.patches[next].monitor);
      next += parts.size();
      const CompiledMonitor& monitor = model_.monitors.list[parts[0].monitor];
      if (monitor.band < 0 || monitor.turn != batch.turn()) continue;
      for (int set = 0; set < plan_.counts.sets; ++set) {
        const auto phases =
            buffers_.sets[set].phases.part(batch.phase_offset(sample, monitor.band),
                                           2 * std::ssize(model_.monitors.bands[monitor.band]));
        stream.launch(SpectrumArgs<Real>{patches(parts, set, copy), phases, buffers_.sums});
      }
    }
  }

  void capture(Stream& stream, int copy, std::size_t monitor, std::span<std::byte> to) const {
    if (to.empty()) return;
    if (model_.monitors.list[monitor].band >= 0) {
      stream.download(to, spectra(monitor));
      return;
    }
    stream.launch(SampleArgs<Real>{patches(plan_.patches_of(monitor), 0, copy), buffers_.values});
    const auto [first, count] = plan_.values_of(monitor);
    stream.download(to, as_bytes(buffers_.values.part(first, count)));
  }

  void sample(Stream& stream, int copy, std::size_t monitor, Bytes to) const {
    const Index count = plan_.values_of(monitor).second;
    const DeviceView<Real> values = as_values<Real>(to);
    for (int set = 0; count > 0 && set < plan_.counts.sets; ++set) {
      stream.launch(SampleArgs<Real>{patches(plan_.patches_of(monitor), set, copy),
                                     values.part(set * count, count)});
    }
  }

 private:
  [[nodiscard]] Patches<Real> patches(std::span<const ShardPatch> parts, int set, int copy) const {
    const auto points = [](const ShardPatch& part) { return part.view.points(); };
    return {plan_.layout, buffers_.sets[set].copies[copy],
            buffers_.patches.part(parts.data() - plan_.patches.data(), std::ssize(parts)),
            buffers_.blends, points(std::ranges::max(parts, {}, points))};
  }

  const Model& model_;
  const ShardPlan& plan_;
  const ShardBuffers<Real>& buffers_;
};

}  // namespace yeescope
