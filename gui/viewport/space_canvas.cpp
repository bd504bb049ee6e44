#include "viewport/space_canvas.h"

#include "forms/colours.h"
#include "preview/solid_mesh.h"
#include "viewport/domain_actors.h"

namespace yeescope::gui {

SpaceCanvas::SpaceCanvas(Document& document, const Preview& preview)
    : SceneCanvas(document, preview) {}

void SpaceCanvas::look_from(double azimuth, double elevation) {
  azimuth_ = azimuth;
  elevation_ = std::clamp(elevation, -90.0, 90.0);
  // It turns about what is in the middle of the widget, at the depth of the domain's centre.
  Projection turned = projection();
  const Vec3 toward = turned.toward();
  turned.focus = plus(turned.focus, toward,
                      dot_product(minus(drawing().domain.centre(), turned.focus), toward));
  turned.look_from(azimuth_, elevation_);
  set_projection(turned);
}

void SpaceCanvas::show_live(const std::optional<ColourScale>& scale, const QString& caption) {
  scale_ = scale;
  caption_ = caption;
  update();
}

QRectF SpaceCanvas::free_area() const { return QRectF(rect()).adjusted(64, 16, -64, -36); }

void SpaceCanvas::drag_view(const QPointF& pixels) {
  look_from(azimuth_ - kDegreesAPixel * pixels.x(), elevation_ + kDegreesAPixel * pixels.y());
}

std::vector<JsonPath> SpaceCanvas::solids_at(const QPointF& pixel) const {
  // Of faces in one plane, the later object's is the one that counts.
  const double tie = 1e-9 * length_of(drawing().domain.size());
  std::multimap<double, JsonPath, std::greater<>> by_depth;
  double lead = 0;
  for (const Solid& solid : drawing().solids) {
    const std::vector<double> depths =
        solid.mesh->crossings(projection().world(pixel), projection().toward());
    if (!depths.empty()) by_depth.emplace(depths.back() + (lead += tie), solid.item);
  }
  std::vector<JsonPath> items;
  for (const auto& [depth, item] : by_depth) items.push_back(item);
  return items;
}

// Monitors would clutter a live slice.
bool SpaceCanvas::shows(const Marker& marker) const {
  return !scale_ || marker.item[0] != "monitors";
}

void SpaceCanvas::paintEvent(QPaintEvent* /*event*/) {
  if (drawing().unit.isEmpty()) return;  // Nothing has been drawn yet.
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const PlannedGrid* grid = preview().grid().get();
  paint_domain_labels(painter, projection(), drawing(), grid);
  const std::set<JsonPath> selection(document().selection().begin(), document().selection().end());
  painter.setPen(QPen(kAccent, 1, Qt::DashLine));
  for (const Solid& solid : drawing().solids) {
    if (selection.contains(solid.item) && !solid.mesh->bounds().empty()) {
      paint_box(painter, projection(), solid.mesh->bounds());
    }
  }
  paint_markers(painter, !scale_);
  paint_key(painter, {6, 6}, domain_key(drawing(), grid));
  if (scale_) {
    paint_scale(painter, rect().adjusted(0, 30, 0, 0), *scale_);  // Under the live controls.
    paint_tag(painter, rect().bottomRight() - QPoint(10, 6), caption_, kInk,
              Qt::AlignRight | Qt::AlignBottom);
  } else if (drawing().solids.empty() && drawing().markers.empty()) {
    paint_tag(painter, QRectF(rect()).center(),
              "The domain is empty.\nAdd an object, a source and a monitor from the toolbar.",
              kInk);
  }
  paint_selection(painter);
}

}  // namespace yeescope::gui
