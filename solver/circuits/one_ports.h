// What stands in a gap that no netlist is bound to.
#pragma once

#include "circuits/stepped_network.h"
#include "yeescope/spec/rf.h"

namespace yeescope {

/// A resistor in series with a voltage, which is its one source. The caller supplies that.
SteppedNetwork step_port(double resistance);

/// By the trapezoidal rule, which keeps any passive values passive.
SteppedNetwork step_load(const LumpedLoad& load, double dt);

}  // namespace yeescope
