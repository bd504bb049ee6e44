#pragma once

#include <vtkSmartPointer.h>

#include "preview/planned_grid.h"
#include "viewport/strokes.h"

class vtkActor;
class vtkRenderer;

namespace yeescope::gui {

/// The domain in 3D: its far walls, coloured by boundary and ruled with the grid; its edges; the
/// absorbing layers round it; the planes of symmetry; and the cuts between devices.
class DomainActors {
 public:
  DomainActors(vtkRenderer& backdrop, vtkRenderer& stage);
  ~DomainActors();
  DomainActors(const DomainActors&) = delete;
  DomainActors& operator=(const DomainActors&) = delete;

  /// `grid` may be null.
  void show(const Drawing& drawing, const PlannedGrid* grid, const Projection& projection,
            bool is_ruled);

 private:
  vtkSmartPointer<vtkActor> walls_;
  vtkSmartPointer<vtkActor> ruling_;
  vtkSmartPointer<vtkActor> frame_;
};

/// What the domain's colours mean.
ColourKey domain_key(const Drawing& drawing, const PlannedGrid* grid);
/// Paints the coordinates along the domain's outer edges, the devices' names, and a triad.
void paint_domain_labels(QPainter& painter, const Projection& projection, const Drawing& drawing,
                         const PlannedGrid* grid);

}  // namespace yeescope::gui
