#pragma once

#include <QWidget>

#include "plot/field_map.h"
#include "plot/figure.h"
#include "viewport/projection.h"
#include "yeescope/surface.h"

class vtkActor;

namespace yeescope::gui {

class VtkWidget;

/// A coloured surface in 3D, within a distance of 1 from the centre.
class SurfaceView : public QWidget, public Figure {
 public:
  /// `has_circles` adds one of radius 1 in each plane between the axes.
  explicit SurfaceView(bool has_circles = false);

  /// `map` has a value for each point. `note` goes under the picture.
  void set_surface(const Surface& surface, FieldMap map, QString note = {});
  [[nodiscard]] const FieldMap& map() const { return map_; }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  void zoom_out() override;
  [[nodiscard]] QImage picture() override;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void aim();
  void paint_lettering(QPainter& painter) const;

  FieldMap map_;
  QString note_;
  VtkWidget* picture_;
  QWidget* lettering_;  ///< A clear sheet over the picture.
  vtkActor* surface_;   ///< The picture's renderer owns it.
  Projection projection_;
  QPointF view_;  ///< The azimuth and the elevation, in degrees.
  double zoom_ = 1;
  QPointF cursor_;
};

}  // namespace yeescope::gui
