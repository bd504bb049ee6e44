// What a model needs for gradients. The transpose of its steps is those same steps, driven from the
// monitors by "seeds", so the adjoint is one more turn. docs/inverse-design.md derives this.
#pragma once

#include <optional>
#include <vector>

#include "model/adjoint/goals.h"
#include "model/adjoint/seed_pulses.h"
#include "yeescope/spec/design.h"

namespace yeescope {

struct AdjointModel {
  std::vector<PlacedGoal> goals;
  std::vector<double> frequencies;     ///< Of all the goals, rising.
  std::optional<SeedPulses> pulses{};  ///< Only the `frequency` method has them.
  /// The first `DesignView` among the monitors. `exact` has only that one, and `frequency` one for
  /// each turn, the adjoint's included.
  std::size_t first_view = 0;
  /// The first of the dense currents that are seeds. They have zero weights here.
  std::size_t first_seed = 0;

  [[nodiscard]] AdjointMethod method() const {
    return pulses ? AdjointMethod::frequency : AdjointMethod::exact;
  }
  /// A seed's signals carry the real and the imaginary part of each frequency's weight.
  [[nodiscard]] int signals_per_field() const { return 2 * static_cast<int>(frequencies.size()); }
  [[nodiscard]] int signal_count() const { return 2 * signals_per_field(); }
  /// The place among `frequencies` of a goal's.
  [[nodiscard]] std::size_t place_of(double frequency) const;
};

/// Adds the seeds and the views to a finished model, and empties the monitors that no goal reads.
AdjointModel compile_adjoint(Model& model);

}  // namespace yeescope
