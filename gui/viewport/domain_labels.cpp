#include "forms/colours.h"
#include "viewport/domain_actors.h"

namespace yeescope::gui {
namespace {

// The edge of a box along an axis that is lowest on the screen, or leftmost if it is upright.
struct OuterEdge {
  OuterEdge(const Projection& projection, const Box3& box, int axis) {
    const QPointF way = projection.screen_vector(along_axis(axis));
    pixels_per_unit = pixel_length(way);
    outward = QPointF(-way.y(), way.x()) / std::max(pixels_per_unit, 1e-300);
    if (std::abs(outward.y()) > 0.05 ? outward.y() < 0 : outward.x() > 0) outward = -outward;
    double farthest = -Box3::kFar;
    for (int n = 0; n < 8; ++n) {
      const double distance = QPointF::dotProduct(projection.screen(box.corner(n)), outward);
      if (distance <= farthest) continue;
      farthest = distance;
      start = box.corner(n);
    }
  }

  Vec3 start{};
  QPointF outward;
  double pixels_per_unit = 0;
};

// Centres a text just beyond `at`, and returns how far it reaches.
double paint_beyond(QPainter& painter, const QPointF& at, const QPointF& outward,
                    const QString& text) {
  const QSizeF size = painter.fontMetrics().size(0, text);
  const double half =
      (std::abs(outward.x()) * size.width() + std::abs(outward.y()) * size.height()) / 2;
  painter.drawText(QRectF(at + outward * half, QSizeF(0, 0)), Qt::AlignCenter | Qt::TextDontClip,
                   text);
  return 2 * half;
}

void paint_ruler(QPainter& painter, const Projection& projection, const Drawing& drawing,
                 int axis) {
  const Box3& box = drawing.domain;
  const OuterEdge edge(projection, box, axis);
  if (edge.pixels_per_unit * box.size()[axis] < 40) return;
  const auto place = [&](double coordinate) {
    Vec3 point = edge.start;
    point[axis] = coordinate;
    return projection.screen(point);
  };
  // Only the part that may be on the screen is ruled.
  const double reach = projection.size.width() / edge.pixels_per_unit;
  const double low = std::max(box.min[axis], projection.focus[axis] - reach);
  const double high = std::min(box.max[axis], projection.focus[axis] + reach);
  painter.setPen(kInk.lighter(170));
  double widest = 0;
  for (const double tick : ticks_between(low, high, edge.pixels_per_unit, 32)) {
    painter.drawLine(place(tick), place(tick) + 4 * edge.outward);
    widest = std::max(widest, paint_beyond(painter, place(tick) + 6 * edge.outward, edge.outward,
                                           QString::number(tick)));
  }
  painter.setPen(axis_colour(axis));
  paint_beyond(painter, place(box.centre()[axis]) + (9 + widest) * edge.outward, edge.outward,
               QString("%1 (%2)").arg("xyz"[axis]).arg(drawing.unit));
}

void paint_triad(QPainter& painter, const Projection& projection) {
  const QPointF origin(44, projection.size.height() - 40);
  for (int a = 0; a < 3; ++a) {
    const QPointF way = projection.screen_vector(along_axis(a)) / projection.scale;
    if (pixel_length(way) < 0.2) continue;
    paint_arrow(painter, origin, origin + 28 * way, axis_colour(a), 1.5);
    painter.setPen(axis_colour(a));
    paint_beyond(painter, origin + 30 * way, way / pixel_length(way), QChar("xyz"[a]));
  }
}

}  // namespace

void paint_domain_labels(QPainter& painter, const Projection& projection, const Drawing& drawing,
                         const PlannedGrid* grid) {
  for (int a = 0; a < 3; ++a) paint_ruler(painter, projection, drawing, a);
  paint_triad(painter, projection);
  if (grid == nullptr || grid->slabs.size() < 2) return;
  // The names stand on the edge opposite to the ruler.
  const OuterEdge edge(projection, grid->outer, 0);
  Vec3 point = minus(plus(grid->outer.min, grid->outer.max), edge.start);
  for (const PlannedGrid::Slab& slab : grid->slabs) {
    point[0] = (slab.low + slab.high) / 2;
    if ((slab.high - slab.low) * edge.pixels_per_unit < 30) continue;
    paint_tag(painter, projection.screen(point), slab.device, kCutColour);
  }
}

}  // namespace yeescope::gui
