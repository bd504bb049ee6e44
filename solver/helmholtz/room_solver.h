#pragma once

#include <optional>

#include "helmholtz/layers.h"

namespace yeescope::helmholtz {

/// What is found at one frequency, in SI units.
struct RoomField {
  double frequency = 0;
  Index iterations = 0;
  double residual = 0;
  double radiated = 0;
  double absorbed = 0;
  std::optional<std::array<double, 2>> errors{};  ///< Of the self-test, on the wall and within.
  Values on_wall{};
  Values at_monitors{};  ///< One monitor after another. A point that is not inside has NaN.

  [[nodiscard]] double energy_balance() const { return std::abs(radiated - absorbed) / absorbed; }
};

struct RoomSolution {
  std::vector<RoomField> fields;  ///< Of the frequencies that it finished.
  Summary summary;
};

/// All ranks call it together, and get the same fields.
RoomSolution solve_room(const PlanData& plan, Job& job, const RunOptions& options);

}  // namespace yeescope::helmholtz
