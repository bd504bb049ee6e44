#pragma once

#include <vtkMultiBlockDataSet.h>
#include <vtkSmartPointer.h>

#include "yeescope/result.h"

namespace yeescope::reader {

/// The blocks Domain, Objects, Sources, Monitors and Cuts. Every rank needs the same names,
/// but only one should have the shapes.
vtkSmartPointer<vtkMultiBlockDataSet> scene_blocks(const Result& result, bool with_shapes);

}  // namespace yeescope::reader
