#pragma once

#include <map>
#include <vector>

#include "adjoint/seeds.h"
#include "analysis/ports/port_waves.h"
#include "engine/ensemble.h"

namespace yeescope {

/// A real quantity at one frequency, and how to add its slopes, times a factor, to the seeds of
/// each turn.
struct GoalReading {
  double value = 0;
  std::function<void(double factor, std::vector<Seeds>& by_turn)> seed{};
};

/// Reads the goals' quantities after a run. All ranks make the same calls, and get the same
/// answers.
class GoalReader {
 public:
  GoalReader(const Ensemble& ensemble, const Recorder& recorder)
      : ensemble_(ensemble), model_(*ensemble.plan.model), recorder_(recorder) {}

  /// `frame` is a place in the goal's band.
  [[nodiscard]] GoalReading read(const Goal& goal, const PlacedGoal& placed, std::size_t frame);

 private:
  using Phasors = std::vector<ComplexVector>;  // in SI units, by patch

  [[nodiscard]] GoalReading read(const ProbeGoal& goal, const PlacedGoal& placed,
                                 std::size_t frame) const;
  [[nodiscard]] GoalReading read(const FieldsGoal& goal, const PlacedGoal& placed,
                                 std::size_t frame) const;
  [[nodiscard]] GoalReading read(const FluxGoal& goal, const PlacedGoal& placed,
                                 std::size_t frame) const;
  [[nodiscard]] GoalReading read(const ModeGoal& goal, const PlacedGoal& placed,
                                 std::size_t frame) const;
  [[nodiscard]] GoalReading read(const ScatteringGoal& goal, const PlacedGoal& placed,
                                 std::size_t frame);

  [[nodiscard]] Phasors phasors(std::size_t monitor, std::size_t frame) const;
  [[nodiscard]] PlanePatches mode_patches(std::size_t monitor, std::size_t frame) const;
  [[nodiscard]] PlanePatches no_weights(std::size_t monitor) const;
  [[nodiscard]] double launched(std::size_t monitor, std::size_t frame) const;
  [[nodiscard]] std::size_t monitor_of(int turn, int port) const;
  const GuidedPort& guided(int port);
  PortWaves waves(int turn, int port, std::size_t frame);
  void seed_waves(int turn, int port, std::size_t frame, Complex of_in, Complex of_out,
                  Seeds& seeds);

  const Ensemble& ensemble_;
  const Model& model_;
  const Recorder& recorder_;
  std::map<int, GuidedPort> guided_;
};

}  // namespace yeescope
