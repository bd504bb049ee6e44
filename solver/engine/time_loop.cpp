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

// Queues a whole batch without waiting for any of it. A sweep stops short at a sample.
void run_batch(const PlanData& plan, Ensemble& ensemble, const Batch& batch) {
  for (const auto& shard : ensemble.shards) shard->load(batch);
  const std::vector<int>& samples = batch.samples();
  std::size_t sample = 0;
  for (int step = 0; step < batch.steps();) {
    const bool more_samples = sample < samples.size();
    const int pause = more_samples ? samples[sample] + 1 : batch.steps();
    const int steps = std::min(plan.config.steps_per_sweep, pause - step);
    const bool sampled = more_samples && step + steps == pause;
    for (const Phase& phase : plan.phases) {
      run_phase(plan, ensemble, phase,
                sampled && plan.samples_halo ? phase.sampled_halo : phase.halo, step, steps);
    }
    step += steps;
    if (!sampled) continue;
    for (const auto& shard : ensemble.shards) shard->add_to_spectra(batch, sample);
    ++sample;
  }
  for (const auto& shard : ensemble.shards) shard->request_readings();
}

}  // namespace

Summary run_time_loop(const PlanData& plan, Ensemble& ensemble, Recorder& recorder,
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
    run_batch(plan, ensemble, batch);
    for (const auto& shard : ensemble.shards) shard->take_readings(batch, energies);
    recorder.add(batch);
    ending = watcher.look(batch, energies);
    summary.steps += batch.steps();
    summary.stepping_seconds = watch.seconds();
    if (!on_progress) continue;
    const double seconds_left = watcher.steps_left(plan.config.expected_steps) *
                                summary.stepping_seconds / static_cast<double>(summary.steps);
    const bool go_on = on_progress({summary.steps, watcher.ratio(), summary.cells_per_second(),
                                    summary.stepping_seconds, seconds_left});
    if (!go_on && !ending) ending = Ending::signal;
  }
  summary.ended_by = *ending;
  summary.energy_ratio = watcher.ratio();
  if (ending == Ending::divergence) {
    summary.divergence = describe_divergence(model, ensemble, energies, summary.steps);
  }
  return summary;
}

}  // namespace yeescope
