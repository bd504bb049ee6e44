// The reader without ParaView. usage: yeescope_plain_vtk RESULT QUANTITY PIECE PIECES
// Prints the first and last x index of each partition, and the greatest value in it.
#include <vtkDataArray.h>
#include <vtkDataArraySelection.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

#include <iostream>

#include "vtkYeescopeReader.h"

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const vtkNew<vtkYeescopeReader> reader;
  reader->SetFileName(argv[1]);
  reader->GetQuantitySelection()->EnableArray(argv[2]);
  reader->UpdatePiece(std::stoi(argv[3]), std::stoi(argv[4]), 0);
  if (reader->GetErrorCode() != 0) return 1;
  std::cout.precision(17);
  for (auto* grid : vtkCompositeDataSet::GetDataSets<vtkRectilinearGrid>(reader->GetOutput())) {
    std::cout << grid->GetExtent()[0] << ' ' << grid->GetExtent()[1] << ' '
              << grid->GetPointData()->GetArray(argv[2])->GetRange()[1] << '\n';
  }
}
