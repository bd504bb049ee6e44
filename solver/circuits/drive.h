// What a circuit does by itself, with nothing at its ports.
#pragma once

#include "circuits/circuit.h"

namespace yeescope {

struct CircuitDrive {
  double volts = 0;  ///< About the most that its sources and initial conditions give.
  double end = 0;    ///< When its sources have all fallen to zero for good, or `spice::kNever`.
};

CircuitDrive drive_of(const Circuit& circuit);

/// Whether it has an element that can give out more than it took in, other than a source.
bool may_amplify(const Circuit& circuit);

/// Takes out its sources and initial conditions, and leaves its switches as they start.
void silence(Circuit& circuit);

}  // namespace yeescope
