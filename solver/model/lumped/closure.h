// Solves what stands in some gaps in the same step as the field across them.
#pragma once

#include <span>

#include "circuits/stepped_network.h"
#include "model/lumped/branch_equations.h"

namespace yeescope {

/// A port's resistor, a load, a circuit or a network.
struct GapPart {
  std::string path;
  SteppedNetwork network;
  std::vector<int> branches;  ///< One for each of its ports.
  std::vector<std::function<double(const Moment&)>> sources{};
  std::vector<Reading> outputs{};  ///< `close_gaps` fills them.
};

/// Throws `InputError` if some parts have no solution together.
void close_gaps(std::span<GapPart> parts, BranchEquations& equations,
                std::span<LumpedGroup> groups);

}  // namespace yeescope
