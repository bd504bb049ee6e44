#include "engine/power_meter.h"

namespace yeescope {

PowerMeter::PowerMeter(const Ensemble& ensemble, Recorder& recorder)
    : plan_(ensemble.plan), worker_(plan_.model->monitors.list.size() * kCaptureSlots + 1) {
  const Model& model = *plan_.model;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    if (!std::holds_alternative<TimeFluxTable>(model.monitors.list[m].output)) continue;
    const CaptureRequest request{.monitors = {m},
                                 .every = model.monitors.list[m].every,
                                 .gathered = true,
                                 .in_pairs = true,
                                 .turn = model.monitors.list[m].turn};
    captures_.emplace_back(ensemble, request, worker_,
                           [this, m, &trace = recorder.power_trace(m),
                            is_root = ensemble.group.is_root()](const Captured& captured) {
                             if (!is_root) return;
                             with_precision(*plan_.model, [&]<class Real>(Real /*zero*/) {
                               stitch<Real>(m, captured, trace);
                             });
                             trace.take(captured.step);
                           });
  }
}

template <class Real>
void PowerMeter::stitch(std::size_t monitor, const Captured& captured, PowerTrace& trace) const {
  for (std::size_t shard = 0; shard < plan_.shards.size(); ++shard) {
    const auto parts = plan_.shards[shard].patches_of(monitor);
    for (const ShardPatch& part : parts) {
      const Index plane = Index{part.view.size[1]} * part.view.size[2];
      std::copy_n(captured.patch<Real>(shard, 0, parts, part), part.view.points(),
                  trace.patch(part.patch).begin() + part.x_points.begin * plane);
    }
  }
}

void PowerMeter::drain() {
  for (Capture& capture : captures_) capture.drain();
}

}  // namespace yeescope
