#include "scene_blocks.h"

#include <vtkCellArray.h>
#include <vtkCubeSource.h>
#include <vtkLineSource.h>
#include <vtkOutlineSource.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <cmath>

#include "triangles.h"
#include "vtk_data.h"
#include "yeescope/error.h"
#include "yeescope/wall.h"

namespace yeescope::reader {
namespace {

using Shape = vtkSmartPointer<vtkPolyData>;

template <class Algorithm>
Shape output_of(const vtkNew<Algorithm>& algorithm) {
  algorithm->SetOutputPointsPrecision(vtkAlgorithm::DOUBLE_PRECISION);
  algorithm->Update();
  return algorithm->GetOutput();
}

template <class BoxSource>
Shape box_shape(const Vec3& min, const Vec3& max) {
  const vtkNew<BoxSource> box;
  box->SetBounds(min[0], max[0], min[1], max[1], min[2], max[2]);
  return output_of(box);
}

Shape outline(const Vec3& min, const Vec3& max) { return box_shape<vtkOutlineSource>(min, max); }

Shape line(const Vec3& from, const Vec3& to) {
  const vtkNew<vtkLineSource> source;
  source->SetPoint1(from.data());
  source->SetPoint2(to.data());
  return output_of(source);
}

Shape with_vertex(Shape shape, const Vec3& position) {
  const vtkIdType point = shape->GetPoints()->InsertNextPoint(position.data());
  shape->GetPointData()->Initialize();
  const vtkNew<vtkCellArray> vertices;
  vertices->InsertNextCell(1, &point);
  shape->SetVerts(vertices);
  return shape;
}

Shape dot(const Vec3& position) {
  const Shape shape = Shape::New();
  shape->SetPoints(double_points({}));
  return with_vertex(shape, position);
}

// The dot marks its positive end. Its outline would hide a slanted gap's own direction.
template <class Gap>
Shape gap_shape(const Gap& gap) {
  std::array<Vec3, 2> ends{};
  for (int a = 0; a < 3; ++a) {
    const double side = gap.direction[a] == 0 ? 0 : std::copysign(0.5, gap.direction[a]);
    ends[0][a] = std::lerp(gap.min[a], gap.max[a], 0.5 - side);
    ends[1][a] = std::lerp(gap.min[a], gap.max[a], 0.5 + side);
  }
  const bool slants = std::ranges::count(gap.direction, 0.0) < 2;
  return with_vertex(slants ? line(ends[0], ends[1]) : outline(gap.min, gap.max), ends[1]);
}

/// Objects are solid. All else is points and lines, which do not hide the fields.
struct Shaper {
  const SceneSpec& scene;
  const std::vector<GapPlace>& gaps;

  // A half-space or a substrate is often written as a box far larger than the domain.
  Shape operator()(Box box) const {
    for (int a = 0; a < 3; ++a) {
      for (double* face : {&box.min[a], &box.max[a]}) {
        *face = std::clamp(*face, scene.domain.min[a], scene.domain.max[a]);
      }
    }
    return box_shape<vtkCubeSource>(box.min, box.max);
  }

  Shape operator()(const Object& object) const {
    const Transform& map = object.transform;
    const bool plain = object.subtract.empty() && object.array.empty() && map.rotate == Vec3{} &&
                       map.translate == Vec3{} && map.scale == Vec3{1, 1, 1};
    if (const auto* box = std::get_if<Box>(&object.shape); plain && box != nullptr) {
      return (*this)(*box);
    }
    try {
      return triangles(surface_of(object));
    } catch (const InputError&) {
      return Shape::New();  // a result does not hold the files that its scene imported
    }
  }

  Shape operator()(const Source& source) const { return std::visit(*this, source.type); }
  Shape operator()(const Monitor& monitor) const { return std::visit(*this, monitor.type); }

  Shape operator()(const DipoleSource& dipole) const {
    const auto& [min, max] = scene.domain;
    const Vec3& along = dipole.polarization;
    const double scale = 0.02 * std::hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) /
                         std::hypot(along[0], along[1], along[2]);
    Vec3 from = dipole.position;
    Vec3 to = dipole.position;
    for (int a = 0; a < 3; ++a) {
      from[a] -= scale * along[a];
      to[a] += scale * along[a];
    }
    return with_vertex(line(from, to), dipole.position);
  }

  Shape operator()(const EmissionMonitor& emission) const {
    const Source& source = *std::ranges::find(scene.sources, emission.source, &Source::name);
    return dot(std::get<DipoleSource>(source.type).position);
  }

  // Only the run knows where a terminal port came to lie.
  Shape operator()(const Port& port) const {
    if (const auto* lumped = std::get_if<LumpedPort>(&port.type)) return gap_shape(*lumped);
    if (const auto* mode = std::get_if<ModePort>(&port.type)) return (*this)(*mode);
    const std::string path = "ports[" + std::to_string(&port - scene.ports.data()) + "]";
    const auto gap = std::ranges::find(gaps, path, &GapPlace::path);
    return gap == gaps.end() ? Shape::New()
                             : with_vertex(line(gap->ends[0], gap->ends[1]), gap->ends[1]);
  }

  Shape operator()(const LumpedLoad& load) const { return gap_shape(load); }

  Shape operator()(const Wire& wire) const {
    const vtkNew<vtkLineSource> source;
    source->SetPoints(double_points(wire.points));
    return output_of(source);
  }

  Shape operator()(const WireMonitor& monitor) const {
    return (*this)(*std::ranges::find(scene.wires, monitor.wire, &Wire::name));
  }

  Shape operator()(const TimePortMonitor& monitor) const {
    const auto port = std::ranges::find(scene.ports, monitor.port, &Port::name);
    if (port != scene.ports.end()) return (*this)(*port);
    return (*this)(*std::ranges::find(scene.loads, monitor.port, &LumpedLoad::name));
  }

  template <class Placed>
  Shape operator()(const Placed& placed) const {
    if constexpr (requires { placed.position; }) {
      return dot(placed.position);
    } else {
      return outline(std::optional<Vec3>(placed.min).value_or(scene.domain.min),
                     std::optional<Vec3>(placed.max).value_or(scene.domain.max));
    }
  }
};

}  // namespace

vtkSmartPointer<vtkMultiBlockDataSet> scene_blocks(const Result& result, bool with_shapes) {
  auto root = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  SceneSpec scene = result.scene().spec();
  const std::vector<double> cuts = scene.room ? std::vector<double>() : result.cuts();
  const Shape wall = scene.room ? triangles(wall_surface(scene)) : nullptr;
  for (int a = 0; wall != nullptr && a < 3; ++a) {
    const double* bounds = wall->GetBounds() + std::ptrdiff_t{2} * a;
    scene.domain.min[a] = bounds[0];
    scene.domain.max[a] = bounds[1];
  }
  const auto add = [&](vtkMultiBlockDataSet& parent, const std::string& name, const Shape& shape) {
    append(parent, name, with_shapes ? shape.Get() : nullptr);
  };
  const auto add_group = [&](const char* title, const std::string& key, const auto& items) {
    const vtkNew<vtkMultiBlockDataSet> group;
    for (const auto& item : items) {
      const std::string path = key + "[" + std::to_string(group->GetNumberOfBlocks()) + "]";
      add(*group, item.name.empty() ? path : item.name,
          with_shapes ? Shaper{scene, result.summary().gaps}(item) : nullptr);
    }
    append(*root, title, group);
  };
  add(*root, "Domain", outline(scene.domain.min, scene.domain.max));
  const auto add_alone = [&](const char* title, const char* name, const Shape& shape) {
    const vtkNew<vtkMultiBlockDataSet> group;
    add(*group, name, shape);
    append(*root, title, group);
  };
  if (scene.room) {
    add_alone("Objects", "wall", wall);
    add_alone("Sources", "source", dot(scene.room->source));
  } else {
    add_group("Objects", "objects", scene.objects);
    add_group("Sources", "sources", scene.sources);
  }
  add_group("Monitors", "monitors", scene.monitors);

  const vtkNew<vtkMultiBlockDataSet> planes;
  for (std::size_t n = 0; n < cuts.size(); ++n) {
    Region plane = scene.domain;
    plane.min[0] = plane.max[0] = cuts[n];
    add(*planes, "shards " + std::to_string(n) + " and " + std::to_string(n + 1),
        outline(plane.min, plane.max));
  }
  append(*root, "Cuts", planes);
  if (!scene.wires.empty()) add_group("Wires", "wires", scene.wires);
  if (!scene.ports.empty()) add_group("Ports", "ports", scene.ports);
  if (!scene.loads.empty()) add_group("Loads", "loads", scene.loads);
  if (!scene.designs.empty()) add_group("Designs", "designs", scene.designs);
  return root;
}

}  // namespace yeescope::reader
