// The one time loop. It does not know its devices, its transport, its schedule or its precision.
#include "engine/time_loop.h"

#include <limits>

#include "engine/divergence.h"
#include "engine/readings.h"
#include "engine/replays.h"
#include "engine/trace.h"
#include "plan/stopwatch.h"

namespace yeescope {
namespace {

enum Request : std::uint8_t { kStop = 1, kCheckpoint = 2 };

void compute(Shard& shard, const Phase& phase, IndexRange planes, int step, int steps) {
  if (planes.empty()) return;
  shard.timers().compute.mark(shard.stream());
  shard.advance(phase, planes, step, steps);
  shard.timers().compute.mark(shard.stream());
}

template <class Exchange>
void communicate(Ensemble& ensemble, const Exchange& exchange) {
  const TraceRange range("halos");
  for (const auto& shard : ensemble.shards) shard->timers().exposed.mark(shard->stream());
  exchange();
  for (const auto& shard : ensemble.shards) shard->timers().exposed.mark(shard->stream());
}

// The edges go first, so that their halos travel while the interiors are computed.
void run_phase(Ensemble& ensemble, const Phase& phase, const Halo& halo, int step, int steps) {
  const TraceRange range("phase");
  const bool edges_first = ensemble.plan.edges_first;
  for (const auto& shard : ensemble.shards) {
    shard->begin(phase);
    if (!edges_first) {
      compute(*shard, phase, shard->slab().owned(), step, steps);
      continue;
    }
    for (const IndexRange& edge : divide_slab(shard->slab(), halo).edges) {
      compute(*shard, phase, edge, step, steps);
    }
  }
  communicate(ensemble, [&] { ensemble.transport->start(halo); });
  if (edges_first) {
    for (const auto& shard : ensemble.shards) {
      compute(*shard, phase, divide_slab(shard->slab(), halo).interior, step, steps);
    }
  }
  communicate(ensemble, [&] { ensemble.finish_exchange(halo); });
}

// The first pass takes the samples, some of which other shards need for the rest.
void step_lumped(Ensemble& ensemble, int step, bool ahead) {
  constexpr int kAll = std::numeric_limits<int>::max();
  if (ensemble.plan.model->lumped.groups.empty()) return;
  const TraceRange range("lumped");
  const bool trades = !ensemble.plan.parcels.empty();
  for (const auto& shard : ensemble.shards) {
    if (ahead) shard->look_ahead(step);
    shard->step_lumped({0, trades ? 1 : kAll}, step, ahead);
  }
  if (!trades) return;
  communicate(ensemble, [&] { ensemble.transport->trade_parcels(); });
  for (const auto& shard : ensemble.shards) shard->step_lumped({1, kAll}, step, ahead);
}

void begin_next_turn(Ensemble& ensemble, RunState& state) {
  state.begin_next_turn();
  for (const auto& shard : ensemble.shards) shard->begin_turn();
}

// Soon after the sources end, each copy of the dense profiles has been given zeros.
int driven_steps(const Model& model, const Batch& batch) {
  const Index left = model.excitation.end() + Index{2} * kMaxStepsPerSweep + 1 - batch.first();
  return static_cast<int>(std::clamp<Index>(left, 0, batch.steps()));
}

// A sweep stops short where something looks.
void queue_steps(Ensemble& ensemble, const Batch& batch, std::span<Capture* const> captures) {
  const PlanData& plan = ensemble.plan;
  const auto sampled = [&](Index done) { return plan.model->sampling.due(done); };
  const auto observed = [&](Index done) {
    return sampled(done) || std::ranges::any_of(captures, [&](const Capture* capture) {
             return capture->due(batch, done);
           });
  };
  std::size_t sample = 0;
  for (int step = 0; step < batch.steps();) {
    const int most = std::min(plan.config.steps_per_sweep, batch.steps() - step);
    int steps = 1;
    while (steps < most && !observed(batch.first() + step + steps)) ++steps;
    const Index done = batch.first() + step + steps;
    const bool wide = plan.samples_halo && observed(done);
    if (step < driven_steps(*plan.model, batch)) {
      for (const auto& shard : ensemble.shards) shard->drive(step, steps);
    }
    static_assert(kMaxStepsPerSweep == 2, "a look ahead covers one step");
    if (steps > 1) step_lumped(ensemble, step, true);
    for (const Phase& phase : plan.phases) {
      run_phase(ensemble, phase, wide ? phase.sampled_halo : phase.halo, step, steps);
    }
    step += steps;
    step_lumped(ensemble, step - 1, false);
    if (sampled(done)) {
      for (const auto& shard : ensemble.shards) shard->add_to_spectra(batch, sample);
      ++sample;
    }
    for (Capture* capture : captures) {
      if (capture->due(batch, done)) capture->stage(batch, done);
    }
  }
}

bool any_due(const Batch& batch, std::span<Capture* const> captures) {
  return std::ranges::any_of(captures, [&](const Capture* capture) {
    for (int step = 1; step <= batch.steps(); ++step) {
      if (capture->due(batch, batch.first() + step)) return true;
    }
    return false;
  });
}

// Queues a whole batch without waiting for any of it.
void run_batch(Ensemble& ensemble, const Batch& batch, std::span<Capture* const> captures,
               Replays& replays) {
  const TraceRange range("batch");
  for (const auto& shard : ensemble.shards) shard->load(batch);
  if (any_due(batch, captures)) {
    queue_steps(ensemble, batch, captures);
  } else {
    const BatchShape shape{batch.turn(), batch.steps(), driven_steps(*ensemble.plan.model, batch),
                           batch.samples().empty() ? -1 : batch.samples().front(),
                           ensemble.shards.front()->newest()};
    replays.run(shape, [&] { queue_steps(ensemble, batch, {}); });
  }
  for (const auto& shard : ensemble.shards) shard->request_readings();
}

void observe(Ensemble& ensemble, Batch& batch, Readings& readings, RunState& state,
             std::span<Capture* const> captures) {
  const TraceRange range("readings");
  readings.take(batch);
  for (Capture* capture : captures) capture->hand_over();
  for (const auto& shard : ensemble.shards) shard->timers().collect();
  state.recorder.add(batch);
  state.watcher.look(batch, readings.energies());
}

}  // namespace

Summary run_time_loop(Ensemble& ensemble, RunState& state, std::span<Capture* const> captures,
                      Checkpointer& checkpointer,
                      const std::function<bool(const Progress&)>& on_progress) {
  const PlanConfig& config = ensemble.plan.config;
  Batch batch(*ensemble.plan.model);
  Readings readings(ensemble);
  Replays replays(ensemble);
  const Index resumed_at = state.steps();
  const double earlier_seconds = state.stepping_seconds;
  const Stopwatch watch;
  std::optional<Ending> ending = state.ending();
  while (!ending) {
    if (state.watcher.ending()) begin_next_turn(ensemble, state);
    batch.set_turn(state.turn(), state.steps() - state.watcher.steps());
    batch.prepare(state.watcher.steps());
    run_batch(ensemble, batch, captures, replays);
    observe(ensemble, batch, readings, state, captures);
    ending = state.ending();

    const double seconds = watch.seconds() - checkpointer.seconds();
    const double step_seconds = seconds / static_cast<double>(state.steps() - resumed_at);
    state.stepping_seconds = earlier_seconds + seconds;
    const bool go_on =
        !on_progress || on_progress({state.steps(), state.watcher.ratio(),
                                     static_cast<double>(config.cells) / step_seconds, seconds,
                                     state.steps_left() * step_seconds});
    // Signals and clocks differ from rank to rank, and what is done about them must not.
    const unsigned requests = ensemble.readings_group->merge(
        (go_on ? 0 : kStop) | (checkpointer.due() ? kCheckpoint : 0));
    if (!ending && (requests & kStop) != 0) ending = Ending::signal;
    if (!ending && (requests & kCheckpoint) != 0) checkpointer.save();
  }
  Summary summary{.steps = state.steps(),
                  .time_step = config.time_step,
                  .cells = config.cells,
                  .ended_by = *ending,
                  .energy_ratio = state.energy_ratio(),
                  .stepping_seconds = state.stepping_seconds,
                  .resumed_at = resumed_at,
                  .energy = state.watcher.joules()};
  if (ending == Ending::divergence) {
    summary.divergence = describe_divergence(ensemble, readings.energies(), summary.steps);
  }
  return summary;
}

}  // namespace yeescope
