#include "viewport/domain_actors.h"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkUnsignedCharArray.h>

#include "forms/colours.h"
#include "forms/labels.h"
#include "viewport/merger.h"

namespace yeescope::gui {
namespace {

// Flat lines and rectangles, each in its own colour.
class Sketch {
 public:
  Sketch() { colours_->SetNumberOfComponents(3); }

  void line(const Vec3& from, const Vec3& to, const QColor& colour) {
    lines_->InsertNextCell({point(from, colour), point(to, colour)});
  }

  void edges(const Box3& box, const QColor& colour) {
    for (const auto& [from, to] : box_edges()) line(box.corner(from), box.corner(to), colour);
  }

  void rectangle(const Box3& flat, int normal, const QColor& colour) {
    const int u = 1 << ((normal + 1) % 3);
    const int v = 1 << ((normal + 2) % 3);
    polygons_->InsertNextCell({point(flat.corner(0), colour), point(flat.corner(u), colour),
                               point(flat.corner(u | v), colour), point(flat.corner(v), colour)});
  }

  void give_to(vtkActor& actor) {
    vtkNew<vtkPolyData> data;
    data->SetPoints(points_);
    data->SetLines(lines_);
    data->SetPolys(polygons_);
    data->GetPointData()->SetScalars(colours_);
    actor.GetMapper()->SetInputDataObject(data);
  }

 private:
  vtkIdType point(const Vec3& at, const QColor& colour) {
    colours_->InsertNextTuple3(colour.red(), colour.green(), colour.blue());
    return points_->InsertNextPoint(at.data());
  }

  vtkNew<vtkPoints> points_;
  vtkNew<vtkCellArray> lines_;
  vtkNew<vtkCellArray> polygons_;
  vtkNew<vtkUnsignedCharArray> colours_;
};

vtkSmartPointer<vtkActor> flat_actor(vtkRenderer& renderer) {
  vtkSmartPointer<vtkActor> actor = add_actor(renderer);
  actor->GetProperty()->LightingOff();
  return actor;
}

Box3 flattened(Box3 box, int axis, double position) {
  box.min[axis] = box.max[axis] = position;
  return box;
}

QColor wall_colour(const std::string& boundary) {
  if (boundary == "pec") return 0xdde1e6;
  if (boundary == "pmc") return 0xd3e2f7;
  return boundary == "periodic" || boundary == "bloch" ? 0xdcf0e0 : 0xfdf5e8;
}

// Lines fade as they crowd together on the screen.
void rule_wall(Sketch& sketch, const Box3& wall, int normal, const PlannedGrid& grid,
               const Projection& projection, const QColor& colour) {
  for (const int a : {(normal + 1) % 3, (normal + 2) % 3}) {
    const std::vector<double>& lines = grid.axes[a].lines;
    const double pitch = grid.outer.size()[a] / double(lines.size()) *
                         pixel_length(projection.screen_vector(along_axis(a)));
    if (pitch < 2.5) continue;
    for (const double position : lines) {
      if (position <= wall.min[a] || position >= wall.max[a]) continue;
      const Box3 line = flattened(wall, a, position);
      sketch.line(line.min, line.max, colour.darker(100 + int(std::min(1.3 * pitch, 14.0))));
    }
  }
}

}  // namespace

DomainActors::DomainActors(vtkRenderer& backdrop, vtkRenderer& stage)
    : walls_(flat_actor(backdrop)), ruling_(flat_actor(backdrop)), frame_(flat_actor(stage)) {
  walls_->GetMapper()->SetRelativeCoincidentTopologyPolygonOffsetParameters(2, 6);
}

DomainActors::~DomainActors() = default;

void DomainActors::show(const Drawing& drawing, const PlannedGrid* grid,
                        const Projection& projection, bool is_ruled) {
  const Box3& domain = drawing.domain;
  Sketch walls;
  Sketch ruling;
  Sketch frame;
  frame.edges(domain, QColor(0x66727f));
  for (int a = 0; a < 3; ++a) {
    const int side = int(projection.toward()[a] < 0);
    const Box3 wall = flattened(domain, a, (side == 0 ? domain.min : domain.max)[a]);
    const QColor colour = wall_colour(drawing.boundaries[a][side]);
    walls.rectangle(wall, a, colour);
    if (grid != nullptr && is_ruled) rule_wall(ruling, wall, a, *grid, projection, colour);
    if (!drawing.symmetry[a].empty()) {
      frame.edges(flattened(domain, a, domain.centre()[a]), kSymmetryColour);
    }
  }
  if (grid != nullptr) {
    if (grid->outer.min != grid->inner.min || grid->outer.max != grid->inner.max) {
      frame.edges(grid->outer, kAbsorberColour.lighter(125));
      for (int n = 0; n < 8; ++n) {
        frame.line(grid->inner.corner(n), grid->outer.corner(n), kAbsorberColour.lighter(150));
      }
    }
    for (std::size_t n = 1; n < grid->slabs.size(); ++n) {
      frame.edges(flattened(grid->outer, 0, grid->slabs[n].low), kCutColour);
    }
  }
  walls.give_to(*walls_);
  ruling.give_to(*ruling_);
  frame.give_to(*frame_);
}

ColourKey domain_key(const Drawing& drawing, const PlannedGrid* grid) {
  if (drawing.boundaries[0][0].empty()) return {};
  std::map<std::string, QStringList> faces;
  for (int a = 0; a < 3; ++a) {
    const auto& [low, high] = drawing.boundaries[a];
    const QString axis(QChar("xyz"[a]));
    faces[low] << (low == high ? axis : axis + "−");
    if (low != high) faces[high] << axis + "+";
  }
  ColourKey key;
  for (const auto& [type, names] : faces) {
    key.emplace_back(wall_colour(type), title_of(type) + ": " + names.join(' '));
  }
  if (grid != nullptr && length_of(grid->outer.size()) > length_of(grid->inner.size())) {
    key.emplace_back(kAbsorberColour.lighter(125), "Absorbing layers");
  }
  if (std::ranges::count(drawing.symmetry, "") < 3) key.emplace_back(kSymmetryColour, "Symmetry");
  if (grid != nullptr && grid->slabs.size() > 1) key.emplace_back(kCutColour, "Cut between shards");
  return key;
}

}  // namespace yeescope::gui
