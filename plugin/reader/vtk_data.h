// VTK's arrays and blocks, from plain values.
#pragma once

#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPoints.h>
#include <vtkSmartPointer.h>

#include <algorithm>
#include <string>
#include <vector>

#include "yeescope/scene_spec.h"

namespace yeescope::reader {

inline vtkSmartPointer<vtkDoubleArray> double_array(const std::string& name,
                                                    const std::vector<double>& values) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetName(name.c_str());
  array->SetNumberOfValues(std::ssize(values));
  std::ranges::copy(values, array->GetPointer(0));
  return array;
}

inline vtkSmartPointer<vtkPoints> double_points(const std::vector<Vec3>& positions) {
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetDataTypeToDouble();
  for (const Vec3& position : positions) points->InsertNextPoint(position.data());
  return points;
}

inline void append(vtkMultiBlockDataSet& parent, const std::string& name, vtkDataObject* block) {
  const unsigned index = parent.GetNumberOfBlocks();
  parent.SetBlock(index, block);
  parent.GetMetaData(index)->Set(vtkCompositeDataSet::NAME(), name.c_str());
}

}  // namespace yeescope::reader
