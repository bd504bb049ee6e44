#include "adaptor/channel_grid.h"

#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkPointData.h>

#include <algorithm>

namespace yeescope::catalyst {
namespace {

template <class Array, class Value>
vtkSmartPointer<Array> copy_array(const std::string& name, const std::vector<Value>& values,
                                  int components = 1) {
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(name.c_str());
  array->SetNumberOfComponents(components);
  array->SetNumberOfValues(static_cast<vtkIdType>(values.size()));
  std::ranges::copy(values, array->GetPointer(0));
  return array;
}

}  // namespace

vtkSmartPointer<vtkRectilinearGrid> make_grid(const FrameChannel& channel) {
  const auto& [x, y, z] = channel.coordinates;
  auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
  grid->SetDimensions(static_cast<int>(x.size()), static_cast<int>(y.size()),
                      static_cast<int>(z.size()));
  grid->SetXCoordinates(copy_array<vtkDoubleArray>("x", x));
  grid->SetYCoordinates(copy_array<vtkDoubleArray>("y", y));
  grid->SetZCoordinates(copy_array<vtkDoubleArray>("z", z));
  for (const FrameArray& source : channel.arrays) {
    const auto array = copy_array<vtkFloatArray>(source.name, source.values, source.components);
    if (!source.unit.empty()) {
      array->GetInformation()->Set(vtkDataArray::UNITS_LABEL(), source.unit);
    }
    grid->GetPointData()->AddArray(array);
  }
  grid->GetPointData()->SetActiveVectors("E");
  if (!channel.frequencies.empty()) {
    grid->GetFieldData()->AddArray(copy_array<vtkDoubleArray>("frequencies", channel.frequencies));
  }
  return grid;
}

}  // namespace yeescope::catalyst
