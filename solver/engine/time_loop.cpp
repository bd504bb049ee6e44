#include "engine/time_loop.h"

#include "engine/divergence.h"
#include "plan/stopwatch.h"

namespace yeescope {
namespace {

enum Request : std::uint8_t { kStop = 1, kCheckpoint = 2 };

void take_batch(Stepper& stepper, RunState& state, Observers observers) {
  const Ensemble& ensemble = stepper.ensemble();
  if (state.watcher.ending()) {
    state.begin_next_turn();
    for (const auto& shard : ensemble.shards) shard->begin_turn();
  }
  const Course course{state.turn(), state.steps() - state.watcher.steps(),
                      ensemble.plan.model->stop.last_step};
  const Batch& batch = stepper.take(course, state.watcher.steps(), observers);
  state.recorder.add(batch);
  state.watcher.look(batch, stepper.energies());
}

}  // namespace

Summary run_time_loop(Stepper& stepper, RunState& state, Observers observers,
                      Checkpointer* checkpointer,
                      const std::function<bool(const Progress&)>& on_progress) {
  const Ensemble& ensemble = stepper.ensemble();
  const PlanConfig& config = ensemble.plan.config;
  const Index resumed_at = state.steps();
  const double earlier_seconds = state.stepping_seconds;
  const Stopwatch watch;
  std::optional<Ending> ending = state.ending();
  while (!ending) {
    take_batch(stepper, state, observers);
    ending = state.ending();

    const double seconds =
        watch.seconds() - (checkpointer != nullptr ? checkpointer->seconds() : 0);
    const double step_seconds = seconds / static_cast<double>(state.steps() - resumed_at);
    state.stepping_seconds = earlier_seconds + seconds;
    const bool go_on =
        !on_progress || on_progress({state.steps(), state.watcher.ratio(),
                                     static_cast<double>(config.cells) / step_seconds, seconds,
                                     state.steps_left() * step_seconds});
    // Signals and clocks differ from rank to rank, and what is done about them must not.
    const unsigned requests = ensemble.readings_group->merge(
        (go_on ? 0 : kStop) | (checkpointer != nullptr && checkpointer->due() ? kCheckpoint : 0));
    if (!ending && (requests & kStop) != 0) ending = Ending::signal;
    if (!ending && checkpointer != nullptr && (requests & kCheckpoint) != 0) checkpointer->save();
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
    summary.divergence = describe_divergence(ensemble, stepper.energies(), summary.steps);
  }
  return summary;
}

}  // namespace yeescope
