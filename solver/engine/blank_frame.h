#pragma once

#include "model/model.h"
#include "yeescope/frames.h"

namespace yeescope {

/// A frame with its geometry and with zero fields. Channel n is fed by the model's frame monitor n.
/// A slice or a volume starts with the arrays E and H. A monitor has, for each frequency, the real
/// and imaginary arrays of E and then of H.
Frame blank_frame(const Model& model, const FrameChannels& channels, int threads);

}  // namespace yeescope
