// A scene's objective as a function of its designs' densities. See docs/inverse-design.md.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "yeescope/run.h"

namespace yeescope {

struct EvaluationOptions {
  bool gradient = true;
  /// In place of each design's own. An infinite one leaves only the two materials.
  std::optional<double> sharpness{};
  /// As for a run, over all the passes. Returning false ends the evaluation.
  std::function<bool(const Progress&)> on_progress{};
};

struct Evaluation {
  double objective = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> goals{};  ///< Each one's quantity, as a mean over its frequencies.
  std::vector<double> gradient{};
  /// Its steps and seconds are of all the passes. If it ended by a signal or by divergence, the
  /// members above are not set.
  Summary summary{};

  [[nodiscard]] bool finished() const { return summary.ended_by < Ending::signal; }
};

/// How gradients are taken.
struct AdjointConfig {
  AdjointMethod method = AdjointMethod::frequency;
  std::int64_t pulse_steps = 0;   ///< Of the adjoint's sources, for `frequency`.
  std::int64_t checkpoints = 0;   ///< For `exact`, as are the next two.
  std::int64_t window_steps = 0;  ///< Those whose design fields are held at once.
  std::int64_t tape_bytes = 0;    ///< On all the devices, beside their workspaces.
};

class GradientSolver;

/// It holds its devices and their memory for as long as it lives. A density lists the pixels of one
/// design after another, with z fastest. With ranks, all make the same calls.
class DesignProblem {
 public:
  /// The plan is made with `PlanOptions::gradients`. Throws `InputError`.
  explicit DesignProblem(const Plan& plan, const Ranks* ranks = nullptr);
  ~DesignProblem();
  DesignProblem(const DesignProblem&) = delete;
  DesignProblem& operator=(const DesignProblem&) = delete;

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const AdjointConfig& config() const;
  /// The scene's own.
  [[nodiscard]] std::vector<double> density() const;
  /// What the filter and the projection make of a density.
  [[nodiscard]] std::vector<double> meshed(std::span<const double> density,
                                           std::optional<double> sharpness = {}) const;

  Evaluation evaluate(std::span<const double> density, const EvaluationOptions& options = {});

 private:
  Plan plan_;
  std::unique_ptr<Job> own_job_;
  Job* job_;
  std::unique_ptr<GradientSolver> solver_;
};

}  // namespace yeescope
