#pragma once

#include <vtkCellArray.h>
#include <vtkPolyData.h>

#include "vtk_data.h"
#include "yeescope/surface.h"

namespace yeescope::reader {

inline vtkSmartPointer<vtkPolyData> triangles(const Surface& surface) {
  const vtkNew<vtkCellArray> cells;
  for (const auto& [a, b, c] : surface.triangles) cells->InsertNextCell({a, b, c});
  auto shape = vtkSmartPointer<vtkPolyData>::New();
  shape->SetPoints(double_points(surface.points));
  shape->SetPolys(cells);
  return shape;
}

}  // namespace yeescope::reader
