#include "adjoint/gradient_solver.h"

#include "adjoint/goal_reader.h"
#include "engine/run_warnings.h"
#include "engine/time_loop.h"
#include "scene/present.h"

namespace yeescope {

GradientSolver::GradientSolver(const PlanData& plan, Job& job, const OpenDevice& open)
    : model_(*plan.model),
      ensemble_(plan, job, {}, open),
      stepper_(ensemble_),
      sensitivity_(ensemble_) {
  ensemble_.group.agree([&] {
    const bool exact = present(model_.adjoint).method() == AdjointMethod::exact;
    method_ = (exact ? make_exact_method : make_frequency_method)(ensemble_, config_);
  });
}

// J = Σ weight · mean q,   or with a target, Σ −weight · mean (q − target)²
void GradientSolver::read_goals(const Recorder& recorder, Evaluation& evaluation,
                                std::vector<Seeds>& seeds) const {
  GoalReader reader(ensemble_, recorder);
  evaluation.objective = 0;
  auto placed = present(model_.adjoint).goals.begin();
  for (const Goal& goal : model_.spec().optimization.goals) {
    const double share = 1 / static_cast<double>(placed->frames.size());
    double& mean = evaluation.goals.emplace_back();
    for (const std::size_t frame : placed->frames) {
      const auto [value, seed] = reader.read(goal, *placed, frame);
      const double miss = value - goal.target.value_or(0);
      mean += share * value;
      evaluation.objective += share * goal.weight * (goal.target ? -miss * miss : value);
      if (!seeds.empty()) seed(share * goal.weight * (goal.target ? -2 * miss : 1), seeds);
    }
    ++placed;
  }
}

Densities GradientSolver::find_slopes(const RunState& state, const std::vector<Seeds>& seeds,
                                      Passes& passes) {
  // Such is a turn that enters an S-parameter only through the rounding of another port's source.
  constexpr double kNegligible = 1e-7;
  std::vector<double> strengths(seeds.size());
  std::ranges::transform(seeds, strengths.begin(), &Seeds::strength);
  const double least = kNegligible * std::ranges::max(strengths);
  const std::vector<Index> steps = state.steps_by_turn();
  std::vector<SeededTurn> turns;
  for (int turn = 0; turn < model_.turns(); ++turn) {
    if (!(strengths[turn] > least)) continue;
    turns.push_back({turn, steps[turn], seeds[turn], std::exp2(-std::ilogb(strengths[turn]))});
    passes.expect(method_->steps_for(steps[turn]));
  }
  sensitivity_.clear();
  for (const SeededTurn& turn : turns) {
    const std::vector<DenseCurrent> currents = turn.seeds.currents(turn.factor);
    for (const auto& shard : ensemble_.shards) shard->reweigh(currents);
    sensitivity_.collect(method_->correlate(turn, passes) / turn.factor);
  }
  return sensitivity_.slopes();
}

Evaluation GradientSolver::evaluate(const Densities& densities, const EvaluationOptions& options,
                                    Densities& slopes) {
  const Stopwatch watch;
  ensemble_.group.agree([&] {
    for (const auto& shard : ensemble_.shards) shard->reload(densities);
  });
  ensemble_.fill_halos();
  const double setup_seconds = watch.seconds();

  RunState state(model_);
  Evaluation evaluation{.summary =
                            run_time_loop(stepper_, state, {}, nullptr, options.on_progress)};
  Summary& summary = evaluation.summary;
  summary.setup_seconds = setup_seconds;
  if (!evaluation.finished()) return evaluation;
  add_run_warnings(model_, state, summary);
  std::vector seeds(options.gradient ? model_.turns() : 0, Seeds(model_, state.recorder));
  read_goals(state.recorder, evaluation, seeds);
  try {
    Passes passes(stepper_, summary, options.on_progress);
    if (options.gradient) slopes = find_slopes(state, seeds, passes);
  } catch (const Interruption& interruption) {
    summary.ended_by = interruption.ending;
    if (summary.ended_by == Ending::divergence) {
      summary.divergence = "the adjoint's fields diverged";
    }
    return {.summary = summary};
  }
  return evaluation;
}

}  // namespace yeescope
