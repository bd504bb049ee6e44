#pragma once

#include <vtkDataArraySelection.h>
#include <vtkPartitionedDataSetCollection.h>

#include "quantities.h"
#include "timeline.h"

namespace yeescope::reader {

/// One of the parts into which a parallel pipeline divides its data.
struct Piece {
  int number = 0;
  int count = 1;
};

/// Appends a block for each lattice of an array, with a partition for each of the piece's shards.
void add_monitor_blocks(const Result& result, const ArrayInfo& array, const Moment& moment,
                        const vtkDataArraySelection& wanted, Piece piece,
                        vtkPartitionedDataSetCollection& blocks);

}  // namespace yeescope::reader
