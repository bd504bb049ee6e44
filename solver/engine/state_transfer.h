// Moves a shard's state between its device and the files of a checkpoint, a piece at a time.
#pragma once

#include "backend/device.h"
#include "engine/shard_state.h"
#include "results/state_files.h"

namespace yeescope {

void save_array(const StateArray& array, int value_bytes, Stream& stream, StateWriter& file);
void restore_array(const StateArray& array, int value_bytes, Stream& stream, StateReader& files);

}  // namespace yeescope
