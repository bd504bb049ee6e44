#pragma once

#include "engine/ensemble.h"

namespace yeescope::test {

/// Opens devices that do their worst within the rules of streams. Work is held back, and then
/// started in a random order that respects only each stream's own order and its waits. Each piece
/// is delayed by a random amount on the device, and a halo is NaN from before that delay until it
/// arrives.
OpenDevice jittered_devices(unsigned seed);

}  // namespace yeescope::test
