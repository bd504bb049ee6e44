#pragma once

#include "engine/stepper.h"
#include "plan/stopwatch.h"

namespace yeescope {

/// Thrown on every rank at once, to leave an evaluation from within its passes.
struct Interruption {
  Ending ending;
};

/// Takes the batches that follow a forward run, and reports them as its continuation.
class Passes {
 public:
  /// It adds its steps and seconds to `summary`.
  Passes(Stepper& stepper, Summary& summary,
         const std::function<bool(const Progress&)>& on_progress)
      : stepper_(stepper),
        summary_(summary),
        on_progress_(on_progress),
        earlier_seconds_(summary.stepping_seconds),
        expected_steps_(summary.steps) {}

  [[nodiscard]] Ensemble& ensemble() const { return stepper_.ensemble(); }
  [[nodiscard]] std::span<const double> energies() const { return stepper_.energies(); }

  /// Notes that about so many more steps are to come.
  void expect(Index steps) { expected_steps_ += steps; }
  const Batch& take(const Course& course, Index first, Observers observers = {});
  /// All the batches from there to the course's end.
  void take_all(const Course& course, Index first, Observers observers = {});
  void return_to_rest() const;
  void warn(std::string warning) { summary_.warnings.push_back(std::move(warning)); }

 private:
  Stepper& stepper_;
  Summary& summary_;
  const std::function<bool(const Progress&)>& on_progress_;
  double earlier_seconds_;
  Index expected_steps_;
  Stopwatch watch_;
};

}  // namespace yeescope
