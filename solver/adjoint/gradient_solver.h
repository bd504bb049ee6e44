#pragma once

#include "adjoint/method.h"
#include "adjoint/sensitivity.h"
#include "engine/run_state.h"

namespace yeescope {

/// A `DesignProblem` on its devices, in terms of the meshed densities.
class GradientSolver {
 public:
  GradientSolver(const PlanData& plan, Job& job, const OpenDevice& open);

  [[nodiscard]] const AdjointConfig& config() const { return config_; }
  /// It leaves the evaluation's gradient empty, and gives `slopes` if one is wanted.
  Evaluation evaluate(const Densities& densities, const EvaluationOptions& options,
                      Densities& slopes);

 private:
  void read_goals(const Recorder& recorder, Evaluation& evaluation,
                  std::vector<Seeds>& seeds) const;
  Densities find_slopes(const RunState& state, const std::vector<Seeds>& seeds, Passes& passes);

  const Model& model_;
  Ensemble ensemble_;
  Stepper stepper_;
  Sensitivity sensitivity_;
  AdjointConfig config_;
  std::unique_ptr<Method> method_;
};

}  // namespace yeescope
