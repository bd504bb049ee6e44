#pragma once

#include <array>
#include <span>

#include "yeescope/design.h"

namespace yeescope::bench {

struct AdjointCase {
  const char* name;
  std::array<double, 3> sides;  ///< Of the design, over those of the domain.
};

std::span<const AdjointCase> adjoint_cases();

/// Medians. Each summary's set-up, stepping and output are all of its time.
struct AdjointCost {
  Summary forward;
  Summary split;
  Summary frequency;
  Summary exact;
  AdjointConfig tape;
};

/// On a cube of so many cells a side, CPML included, for a run that ends by decay.
AdjointCost time_adjoint(const AdjointCase& which, int cells, const PlanOptions& options,
                         const Machine& machine, int repeats);

}  // namespace yeescope::bench
