#include "pattern_blocks.h"

#include <vtkPointData.h>
#include <vtkStructuredGrid.h>

#include <algorithm>
#include <cmath>

#include "timeline.h"
#include "vtk_data.h"
#include "yeescope/pattern_shape.h"

namespace yeescope::reader {
namespace {

vtkSmartPointer<vtkStructuredGrid> pattern_grid(const Result& result, const FarFieldInfo& far,
                                                double frequency, double range) {
  const auto quarter = static_cast<int>(std::ceil(90 / std::clamp(far.detail, 0.25, 2.0)));
  FarFieldRequest request{.frame = nearest_of(far.frequencies, frequency)};
  for (int n = 0; n <= 4 * quarter; ++n) request.phi.push_back(90.0 * n / quarter);
  std::ranges::copy_if(request.phi, std::back_inserter(request.theta),
                       [](double angle) { return angle <= 180; });
  const Table table = result.far_field(far.name, request);
  const PatternShape shape = pattern_shape(far, table, 0, range);

  auto grid = vtkSmartPointer<vtkStructuredGrid>::New();
  grid->SetDimensions(4 * quarter + 1, 2 * quarter + 1, 1);
  grid->SetPoints(double_points(shape.points));
  grid->GetPointData()->AddArray(double_array("directivity_dBi", shape.decibels));
  for (const Column& column : table.columns) {
    if (column.name == "frequency") {
      grid->GetFieldData()->AddArray(double_array(column.name, {column.values.front()}));
    } else {
      grid->GetPointData()->AddArray(double_array(column.name, column.values));
    }
  }
  return grid;
}

}  // namespace

vtkSmartPointer<vtkMultiBlockDataSet> pattern_blocks(const Result& result, double frequency,
                                                     double range, bool with_shapes) {
  auto root = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  for (const FarFieldInfo& far : result.far_fields()) {
    append(*root, far.name, with_shapes ? pattern_grid(result, far, frequency, range) : nullptr);
  }
  return root;
}

}  // namespace yeescope::reader
