// The one time loop. It does not know its devices, its transport, its schedule or its precision.
#include "engine/time_loop.h"

#include "engine/divergence.h"
#include "engine/stop_watcher.h"
#include "plan/stopwatch.h"

namespace yeescope {
namespace {

// The edges go first, so that their halos travel while the interiors are computed.
void run_phase(const PlanData& plan, Ensemble& ensemble, const Phase& phase, const Halo& halo,
               int step, int steps) {
  for (const auto& shard : ensemble.shards) {
    shard->begin(phase);
    if (!plan.edges_first) {
      shard->advance(phase, shard->slab().owned(), step, steps);
      continue;
    }
    for (const IndexRange& edge : divide_slab(shard->slab(), halo).edges) {
      shard->advance(phase, edge, step, steps);
    }
  }
  ensemble.transport->start(halo);
  if (plan.edges_first) {
    for (const auto& shard : ensemble.shards) {
      shard->advance(phase, divide_slab(shard->slab(), halo).interior, step, steps);
    }
  }
  ensemble.transport->finish();
}

// Queues a whole batch without waiting for any of it. A sweep stops short where something looks.
void run_batch(const PlanData& plan, Ensemble& ensemble, const Batch& batch,
               std::span<Capture* const> captures) {
  for (const auto& shard : ensemble.shards) shard->load(batch);
  const auto sampled = [&](Index done) { return plan.model->sampling.due(done); };
  const auto observed = [&](Index done) {
    return sampled(done) || std::ranges::any_of(captures, [&](const Capture* capture) {
             return capture->due(done);
           });
  };
  std::size_t sample = 0;
  for (int step = 0; step < batch.steps();) {
    const int most = std::min(plan.config.steps_per_sweep, batch.steps() - step);
    int steps = 1;
    while (steps < most && !observed(batch.first() + step + steps)) ++steps;
    const Index done = batch.first() + step + steps;
    const bool wide = plan.samples_halo && observed(done);
    for (const Phase& phase : plan.phases) {
      run_phase(plan, ensemble, phase, wide ? phase.sampled_halo : phase.halo, step, steps);
    }
    step += steps;
    if (sampled(done)) {
      for (const auto& shard : ensemble.shards) shard->add_to_spectra(batch, sample);
      ++sample;
    }
    for (Capture* capture : captures) {
      if (capture->due(done)) capture->stage(done);
    }
  }
  for (const auto& shard : ensemble.shards) shard->request_readings();
}

}  // namespace

Summary run_time_loop(const PlanData& plan, Ensemble& ensemble, Recorder& recorder,
                      std::span<Capture* const> captures,
                      const std::function<bool(const Progress&)>& on_progress) {
  const Model& model = *plan.model;
  Batch batch(model);
  StopWatcher watcher(model);
  std::vector<double> energies(model.grid()[0].stored());
  Summary summary{.time_step = plan.config.time_step, .cells = plan.config.cells};
  const Stopwatch watch;
  std::optional<Ending> ending;
  while (!ending) {
    batch.prepare(summary.steps);
    run_batch(plan, ensemble, batch, captures);
    for (const auto& shard : ensemble.shards) shard->take_readings(batch, energies);
    for (Capture* capture : captures) capture->hand_over();
    recorder.add(batch);
    ending = watcher.look(batch, energies);
    summary.steps += batch.steps();
    summary.stepping_seconds = watch.seconds();
    if (!on_progress) continue;
    const double seconds_left =
        watcher.steps_left() * summary.stepping_seconds / static_cast<double>(summary.steps);
    const bool go_on = on_progress({summary.steps, watcher.ratio(), summary.cells_per_second(),
                                    summary.stepping_seconds, seconds_left});
    if (!go_on && !ending) ending = Ending::signal;
  }
  for (Capture* capture : captures) capture->drain();
  summary.ended_by = *ending;
  summary.energy_ratio = watcher.ratio();
  if (ending == Ending::divergence) {
    summary.divergence = describe_divergence(model, ensemble, energies, summary.steps);
  }
  return summary;
}

}  // namespace yeescope
