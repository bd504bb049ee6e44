#pragma once

#include <vtkRectilinearGrid.h>
#include <vtkSmartPointer.h>

#include "yeescope/frames.h"

namespace yeescope::catalyst {

/// A copy of the channel, since a script may keep it for longer than the frame lives.
vtkSmartPointer<vtkRectilinearGrid> make_grid(const FrameChannel& channel);

}  // namespace yeescope::catalyst
