#include "viewport/surface_view.h"

#include <vtkActor.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include <QBoxLayout>
#include <QMouseEvent>
#include <map>

#include "document/placement.h"
#include "forms/colours.h"
#include "plot/engineering.h"
#include "viewport/merger.h"
#include "viewport/strokes.h"
#include "viewport/vtk_widget.h"

namespace yeescope::gui {
namespace {

constexpr double kAxisLength = 1.22;

Shading line_through(const std::vector<Vec3>& points) {
  Shading line;
  for (const Vec3& point : points) {
    const auto n = std::uint32_t(line.points.size());
    line.points.push_back({float(point[0]), float(point[1]), float(point[2])});
    if (n > 0) line.creases.insert(line.creases.end(), {n - 1, n});
  }
  return line;
}

Merger guide_lines(bool has_circles) {
  Merger lines(true);
  for (int a = 0; a < 3; ++a) {
    lines.add(line_through({{}, along_axis(a, kAxisLength)}), axis_colour(a));
    if (!has_circles) continue;
    std::vector<Vec3> circle;
    for (int angle = 0; angle <= 360; angle += 4) {
      Vec3& point = circle.emplace_back(direction_at(90, angle));
      std::swap(point[a], point[2]);
    }
    lines.add(line_through(circle), QColor(0xb8c0ca));
  }
  return lines;
}

}  // namespace

SurfaceView::SurfaceView(bool has_circles)
    : picture_(new VtkWidget([this] { picture_->aim(projection_, {{-2, -2, -2}, {2, 2, 2}}); })),
      lettering_(new QWidget),
      surface_(add_actor(picture_->stage())) {
  for (const auto& [outer, inner] :
       {std::pair<QWidget*, QWidget*>{this, picture_}, {picture_, lettering_}}) {
    auto* layout = new QVBoxLayout(outer);
    layout->setContentsMargins({});
    layout->addWidget(inner);
  }
  lettering_->installEventFilter(this);
  setMinimumSize(220, 160);
  picture_->backdrop().GradientBackgroundOff();
  surface_->GetProperty()->SetAmbient(0.6);
  surface_->GetProperty()->SetDiffuse(0.42);
  const vtkSmartPointer<vtkActor> guides = add_actor(picture_->stage());
  guides->GetProperty()->LightingOff();
  guide_lines(has_circles).give_to(*guides);
  SurfaceView::zoom_out();
}

void SurfaceView::set_surface(const Surface& surface, FieldMap map, QString note) {
  map_ = std::move(map);
  note_ = std::move(note);
  // Shading renumbers the points.
  std::map<Shading::Float3, double> values;
  for (std::size_t n = 0; n < surface.points.size(); ++n) {
    const Vec3& point = surface.points[n];
    values[{float(point[0]), float(point[1]), float(point[2])}] = map_.values[n];
  }
  Merger faces(false);
  faces.add(shade(surface), Qt::white);
  faces.recolour([&](const Shading::Float3& point) {
    const double fraction = map_.range.fraction(values[point]);
    return QColor(map_colour(map_.colours, fraction > 0 ? std::min(fraction, 1.0) : 0));
  });
  faces.give_to(*surface_);
  aim();
}

void SurfaceView::zoom_out() {
  view_ = {-60, 22};
  zoom_ = 1;
  aim();
}

// The colour scale stands to the right.
void SurfaceView::aim() {
  const QRectF room = rect().adjusted(8, 36, -100, -16);
  projection_ = {.scale = zoom_ * std::min(room.width(), room.height()) / (2 * kAxisLength),
                 .size = size()};
  projection_.look_from(view_.x(), view_.y());
  projection_.pan(room.center() - QRectF(rect()).center());
  picture_->redraw();
}

void SurfaceView::paint_lettering(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  paint_title(painter, rect(), map_.title);
  for (int a = 0; a < 3; ++a) {
    const QPointF tip = projection_.screen(along_axis(a, kAxisLength));
    const QPointF way = projection_.screen_vector(along_axis(a)) / projection_.scale;
    if (pixel_length(way) < 0.2) continue;
    paint_tag(painter, tip + way * (10 / pixel_length(way)), QChar("xyz"[a]), axis_colour(a));
  }
  const Interval range = map_.range;
  const ScaledUnit unit = scaled_unit(range.high, map_.quantity.unit);
  paint_scale(painter, rect().adjusted(0, 30, 0, 0),
              {with_unit(map_.quantity.name, unit.symbol), map_.colours, range.low / unit.size,
               range.high / unit.size});
  paint_tag(painter, QPointF(10, height() - 6), note_, kInk, Qt::AlignLeft | Qt::AlignBottom);
}

QImage SurfaceView::picture() {
  QImage image = blank_picture(size());
  QPainter painter(&image);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(rect(), picture_->grabFramebuffer());
  paint_lettering(painter);
  return image;
}

bool SurfaceView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::Paint) return false;
  QPainter painter(lettering_);
  paint_lettering(painter);
  return true;
}

void SurfaceView::resizeEvent(QResizeEvent* /*event*/) { aim(); }

void SurfaceView::mousePressEvent(QMouseEvent* event) { cursor_ = event->position(); }

void SurfaceView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF turn =
      kDegreesAPixel * (event->position() - std::exchange(cursor_, event->position()));
  view_ = {view_.x() - turn.x(), std::clamp(view_.y() + turn.y(), -90.0, 90.0)};
  aim();
}

void SurfaceView::mouseDoubleClickEvent(QMouseEvent* /*event*/) { zoom_out(); }

void SurfaceView::wheelEvent(QWheelEvent* event) {
  zoom_ = std::clamp(zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0), 0.5, 50.0);
  aim();
}

}  // namespace yeescope::gui
