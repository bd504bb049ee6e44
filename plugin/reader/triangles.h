#pragma once

#include <vtkCellArray.h>
#include <vtkPolyData.h>

#include "yeescope/surface.h"

namespace yeescope::reader {

inline vtkSmartPointer<vtkPolyData> triangles(const Surface& surface) {
  const vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (const Vec3& point : surface.points) points->InsertNextPoint(point.data());
  const vtkNew<vtkCellArray> cells;
  for (const auto& [a, b, c] : surface.triangles) cells->InsertNextCell({a, b, c});
  auto shape = vtkSmartPointer<vtkPolyData>::New();
  shape->SetPoints(points);
  shape->SetPolys(cells);
  return shape;
}

}  // namespace yeescope::reader
