#include "monitor_blocks.h"

#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "triangles.h"
#include "vtk_data.h"
#include "yeescope/wall.h"

namespace yeescope::reader {
namespace {

/// The points of each shard that has cells. They include the next shard's first plane, without
/// which the cells between two shards would be in neither.
std::vector<PointBox> partitions_of(const DatasetInfo& dataset) {
  const int planes = dataset.shape[0];
  std::vector<PointBox> boxes;
  for (std::size_t shard = 0; shard + 1 < dataset.x_starts.size(); ++shard) {
    const int begin = dataset.x_starts[shard];
    const int end = dataset.x_starts[shard + 1];
    if (begin == end || (begin > 0 && begin == planes - 1)) continue;
    boxes.push_back(
        {{begin, 0, 0}, {std::min(end + 1, planes), dataset.shape[1], dataset.shape[2]}});
  }
  return boxes;
}

class PartitionReader {
 public:
  PartitionReader(const Result& result, const ArrayInfo& array, const Moment& moment,
                  const Lattice& lattice)
      : result_(result), array_(array), moment_(moment), lattice_(lattice) {}

  [[nodiscard]] vtkSmartPointer<vtkRectilinearGrid> read(const PointBox& box) const {
    auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
    grid->SetExtent(box.begin[0], box.end[0] - 1, 0, box.end[1] - 1, 0, box.end[2] - 1);
    grid->SetXCoordinates(coordinates(box, 0));
    grid->SetYCoordinates(coordinates(box, 1));
    grid->SetZCoordinates(coordinates(box, 2));
    if (has_phasors(array_) || has_times(array_)) {
      grid->GetFieldData()->AddArray(
          double_array(array_.frames.name, {array_.frames.values[moment_.frame]}));
    }
    if (result_.precision() == Precision::float64) {
      add_quantities<vtkDoubleArray>(box, *grid);
    } else {
      add_quantities<vtkFloatArray>(box, *grid);
    }
    return grid;
  }

  [[nodiscard]] vtkSmartPointer<vtkPolyData> read_wall() const {
    const WallField field = wall_field(result_, moment_.frame);
    std::map<std::string, Volume> stored;
    for (const std::complex<double> value : field.values) {
      stored["u_re"].values.push_back(value.real());
      stored["u_im"].values.push_back(value.imag());
    }
    vtkSmartPointer<vtkPolyData> wall = triangles(field.surface);
    wall->GetFieldData()->AddArray(
        double_array(array_.frames.name, {array_.frames.values[moment_.frame]}));
    std::vector<double> values(field.values.size());
    for (const Quantity& quantity : lattice_.quantities) {
      compute(quantity, stored, values.data());
      wall->GetPointData()->AddArray(double_array(quantity.name, values));
    }
    return wall;
  }

 private:
  [[nodiscard]] Volume read_dataset(const std::string& name, const PointBox& box) const {
    return result_.read(array_.name, name,
                        {.frame = moment_.frame,
                         .memory_limit = std::numeric_limits<std::int64_t>::max(),
                         .points = box});
  }

  [[nodiscard]] vtkSmartPointer<vtkDoubleArray> coordinates(PointBox line, int axis) const {
    for (int a = 0; a < 3; ++a) {
      if (a != axis) line.end[a] = line.begin[a] + 1;
    }
    return double_array({"xyz"[axis]}, read_dataset(lattice_.points.name, line).coordinates[axis]);
  }

  // A few z planes at a time, so that up to twelve inputs take little room beside the output.
  template <class Array>
  void add_quantities(const PointBox& box, vtkRectilinearGrid& grid) const {
    constexpr vtkIdType kPointsAtOnce = 1 << 20;
    std::vector<Array*> outputs;
    for (const Quantity& quantity : lattice_.quantities) {
      const vtkNew<Array> output;
      output->SetName(quantity.name.c_str());
      output->SetNumberOfComponents(quantity.components);
      output->SetNumberOfTuples(grid.GetNumberOfPoints());
      grid.GetPointData()->AddArray(output);
      outputs.push_back(output);
    }
    const vtkIdType plane = grid.GetNumberOfPoints() / box.end[2];
    const int depth = static_cast<int>(std::max<vtkIdType>(1, kPointsAtOnce / plane));
    for (PointBox layer = box; layer.begin[2] < box.end[2]; layer.begin[2] += depth) {
      layer.end[2] = std::min(layer.begin[2] + depth, box.end[2]);
      std::map<std::string, Volume> stored;
      for (std::size_t n = 0; n < outputs.size(); ++n) {
        const Quantity& quantity = lattice_.quantities[n];
        for (const std::string& input : quantity.inputs) {
          if (!stored.contains(input)) stored[input] = read_dataset(input, layer);
        }
        compute(quantity, stored,
                outputs[n]->GetPointer(layer.begin[2] * plane * quantity.components));
      }
    }
  }

  template <class Real>
  void compute(const Quantity& quantity, const std::map<std::string, Volume>& stored,
               Real* output) const {
    const auto turn = std::polar(1.0, -moment_.phase * std::numbers::pi / 180);
    std::vector<std::span<const double>> columns;
    columns.reserve(quantity.inputs.size());
    for (const std::string& input : quantity.inputs) columns.emplace_back(stored.at(input).values);
    std::vector<double> inputs(columns.size());
    std::vector<double> values(quantity.components);
    for (std::size_t point = 0; point < columns[0].size(); ++point) {
      for (std::size_t n = 0; n < inputs.size(); ++n) inputs[n] = columns[n][point];
      quantity.formula(inputs, turn, values);
      for (const double value : values) *output++ = static_cast<Real>(value);
    }
  }

  const Result& result_;
  const ArrayInfo& array_;
  const Moment& moment_;
  const Lattice& lattice_;
};

}  // namespace

void add_monitor_blocks(const Result& result, const ArrayInfo& array, const Moment& moment,
                        const vtkDataArraySelection& wanted, Piece piece,
                        vtkPartitionedDataSetCollection& blocks) {
  std::vector<Lattice> lattices = lattices_of(array);
  for (Lattice& lattice : lattices) {
    std::erase_if(lattice.quantities, [&](const Quantity& quantity) {
      return wanted.ArrayIsEnabled(quantity.name.c_str()) == 0;
    });
    // Staggered lattices overlap, so an empty one would only hide the others.
    if (lattice.quantities.empty() && lattices.size() > 1) continue;
    const PartitionReader reader(result, array, moment, lattice);
    const std::vector<PointBox> boxes =
        array.on_wall ? std::vector<PointBox>() : partitions_of(lattice.points);
    const vtkNew<vtkPartitionedDataSet> partitions;
    if (array.on_wall && piece.number == 0) partitions->SetPartition(0, reader.read_wall());
    for (std::size_t n = 0; n < boxes.size(); ++n) {
      if (std::cmp_equal(n * piece.count / boxes.size(), piece.number)) {
        partitions->SetPartition(partitions->GetNumberOfPartitions(), reader.read(boxes[n]));
      }
    }
    const unsigned index = blocks.GetNumberOfPartitionedDataSets();
    blocks.SetPartitionedDataSet(index, partitions);
    blocks.GetMetaData(index)->Set(vtkCompositeDataSet::NAME(), lattice.name.c_str());
  }
}

}  // namespace yeescope::reader
