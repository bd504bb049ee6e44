// The one loop over steps. It does not know its devices, its transport, its schedule or its
// precision.
#include "engine/stepper.h"

#include <limits>

#include "engine/trace.h"

namespace yeescope {
namespace {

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

// A sweep stops short where something looks.
void queue_steps(Ensemble& ensemble, const Batch& batch, int driven_steps, Observers observers) {
  const PlanData& plan = ensemble.plan;
  const auto observed = [&](Index done) {
    return batch.samples_after(done) ||
           std::ranges::any_of(
               observers, [&](const Observer* observer) { return observer->due(batch, done); });
  };
  std::size_t sample = 0;
  for (int step = 0; step < batch.steps();) {
    const int most = std::min(plan.config.steps_per_sweep, batch.steps() - step);
    int steps = 1;
    while (steps < most && !observed(batch.first() + step + steps)) ++steps;
    const Index done = batch.first() + step + steps;
    const bool wide = plan.samples_halo && observed(done);
    if (step < driven_steps) {
      for (const auto& shard : ensemble.shards) shard->drive(step, steps);
    }
    static_assert(kMaxStepsPerSweep == 2, "a look ahead covers one step");
    if (steps > 1) step_lumped(ensemble, step, true);
    for (const Phase& phase : plan.phases) {
      run_phase(ensemble, phase, wide ? phase.sampled_halo : phase.halo, step, steps);
    }
    step += steps;
    step_lumped(ensemble, step - 1, false);
    if (batch.samples_after(done)) {
      for (const auto& shard : ensemble.shards) shard->add_to_spectra(batch, sample);
      ++sample;
    }
    for (Observer* observer : observers) {
      if (observer->due(batch, done)) observer->stage(batch, done);
    }
  }
}

bool any_due(const Batch& batch, Observers observers) {
  return std::ranges::any_of(observers, [&](const Observer* observer) {
    for (int step = 1; step <= batch.steps(); ++step) {
      if (observer->due(batch, batch.first() + step)) return true;
    }
    return false;
  });
}

}  // namespace

Stepper::Stepper(Ensemble& ensemble)
    : ensemble_(ensemble), batch_(*ensemble.plan.model), readings_(ensemble), replays_(ensemble) {}

// Soon after the sources end, each copy of the dense profiles has been given zeros. After a jump in
// time, they hold what another pass left.
int Stepper::driven_steps() const {
  if (batch_.is_adjoint()) return batch_.is_seeded() ? batch_.steps() : 0;
  const Index end = std::max(ensemble_.plan.model->excitation.end(), entered_at_);
  const Index left = end + Index{2} * kMaxStepsPerSweep + 1 - batch_.first();
  return static_cast<int>(std::clamp<Index>(left, 0, batch_.steps()));
}

// Queues a whole batch without waiting for any of it.
void Stepper::queue(Observers observers) {
  const TraceRange range("batch");
  for (const auto& shard : ensemble_.shards) shard->load(batch_);
  const int driven = driven_steps();
  if (any_due(batch_, observers)) {
    queue_steps(ensemble_, batch_, driven, observers);
  } else {
    const BatchShape shape{batch_.turn(), batch_.steps(), driven,
                           batch_.samples().empty() ? -1 : batch_.samples().front(),
                           ensemble_.shards.front()->newest()};
    replays_.run(shape, [&] { queue_steps(ensemble_, batch_, driven, {}); });
  }
  for (const auto& shard : ensemble_.shards) shard->request_readings();
}

const Batch& Stepper::take(const Course& course, Index first, Observers observers) {
  if (course.turn != batch_.turn() || first != batch_.first() + batch_.steps()) entered_at_ = first;
  batch_.prepare(course, first);
  queue(observers);
  const TraceRange range("readings");
  readings_.take(batch_);
  for (Observer* observer : observers) observer->hand_over();
  for (const auto& shard : ensemble_.shards) shard->timers().collect();
  return batch_;
}

}  // namespace yeescope
