// The transpose of every step, whether or not the fields decay. Window by window from the last, the
// run is taken again from a checkpoint onto the tape, and the adjoint then steps through it.
#include "adjoint/method.h"
#include "adjoint/reversal.h"
#include "adjoint/tape.h"
#include "scene/constants.h"
#include "scene/present.h"

namespace yeescope {
namespace {

// The transpose of the sums that make the spectra: their own weights, last sample first.
class ReversedDrive final : public SeedDrive {
 public:
  ReversedDrive(const Model& model, const SeededTurn& turn)
      : SeedDrive(model, turn.seeds, turn.factor), model_(model), steps_(turn.steps) {}

 private:
  [[nodiscard]] double base(int number, int set, Index step) const override {
    const Index done = steps_ - step;
    if (step < 0 || !model_.sampling.due(done)) return 0;
    const double angle =
        2 * kPi * present(model_.adjoint).frequencies[number / 2] * model_.time_step.seconds;
    Complex phase =
        model_.sampling.weight(done) * std::polar(1.0, angle * static_cast<double>(done));
    if (set == 1) phase *= Complex(0, 1);
    return number % 2 == 0 ? phase.real() : -phase.imag();
  }

  const Model& model_;
  Index steps_;
};

class ExactMethod final : public Method {
 public:
  ExactMethod(const Ensemble& ensemble, const TapePlan& plan)
      : model_(*ensemble.plan.model), plan_(plan), tape_(ensemble, plan) {}

  [[nodiscard]] Index steps_for(Index forward_steps) const override {
    Index steps = 2 * forward_steps;
    const auto nothing = [](Index /*any*/) {};
    reverse_windows(divide_up(forward_steps, plan_.window), plan_.checkpoints,
                    {nothing, nothing,
                     [&](Index from, Index to) { steps += (to - from) * plan_.window; }, nothing});
    return steps;
  }

  double correlate(const SeededTurn& turn, Passes& passes) override {
    const ReversedDrive drive(model_, turn);
    const int adjoint_slot = plan_.checkpoints;
    const std::array<Observer*, 1> taping{&tape_};
    const auto start_of = [&](Index window) { return std::min(turn.steps, window * plan_.window); };
    const auto again = [&](Index from, Index to, Observers observers) {
      passes.take_all({.turn = turn.turn, .end = start_of(to), .sampled = false}, start_of(from),
                      observers);
    };
    const auto restore = [&](int slot) {
      if (slot == kAtRest) {
        passes.return_to_rest();
      } else {
        tape_.restore(slot);
      }
    };
    const auto reverse = [&](Index window) {
      tape_.start_window(start_of(window));
      again(window, window + 1, taping);
      const Index first = turn.steps - start_of(window + 1);
      const Course course{model_.turns(), 0, turn.steps - start_of(window), false, &drive};
      restore(first == 0 ? kAtRest : adjoint_slot);
      tape_.start_adjoint(first, course.end);
      passes.take_all(course, first, taping);
      tape_.save(adjoint_slot);
    };
    reverse_windows(divide_up(turn.steps, plan_.window), plan_.checkpoints,
                    {[&](int slot) { tape_.save(slot); }, restore,
                     [&](Index from, Index to) { again(from, to, {}); }, reverse});
    return 1;
  }

 private:
  const Model& model_;
  TapePlan plan_;
  Tape tape_;
};

}  // namespace

std::unique_ptr<Method> make_exact_method(const Ensemble& ensemble, AdjointConfig& config) {
  const TapePlan plan = plan_tape(ensemble.plan);
  config = {AdjointMethod::exact, 0, plan.checkpoints, plan.window, plan.bytes};
  return std::make_unique<ExactMethod>(ensemble, plan);
}

}  // namespace yeescope
