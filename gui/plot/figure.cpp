#include "plot/figure.h"

#include <QPainter>
#include <algorithm>
#include <array>

#include "forms/colours.h"
#include "plot/engineering.h"

namespace yeescope::gui {

QPen pen_of(const Curve& curve) {
  static constexpr std::array kColours{0x1f6fd0, 0xe0621a, 0x17966b, 0xc2358f,
                                       0x7a55c7, 0xb8920a, 0x25a9cc, 0x4a535e};
  static constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
  return {QColor(kColours[curve.colour % kColours.size()]), 2,
          kDashes[curve.dash % kDashes.size()]};
}

QImage blank_picture(QSize size) {
  QImage image(2 * size, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(Qt::white);
  return image;
}

void paint_title(QPainter& painter, const QRectF& area, const QString& text) {
  painter.save();
  QFont bold = painter.font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(kInk);
  painter.drawText(area.adjusted(0, 6, 0, 0), Qt::AlignHCenter,
                   painter.fontMetrics().elidedText(text, Qt::ElideMiddle, int(area.width()) - 8));
  painter.restore();
}

void paint_centred(QPainter& painter, const QPointF& at, const QString& text) {
  painter.drawText(QRectF(at, QSizeF(0, 0)), Qt::AlignCenter | Qt::TextDontClip, text);
}

Figure::Reading read_curve(const Plot& plot, const Curve& curve, QPointF point) {
  return {point, (plot.curves.size() > 1 ? curve.name + "\n" : "") + plot.x.name + ": " +
                     engineering(point.x(), plot.x.unit, 6) + "\n" + plot.y.name + ": " +
                     engineering(point.y(), plot.y.unit, 5)};
}

void paint_reading(QPainter& painter, const QPointF& pixel, const QString& text, int width) {
  painter.setPen(QPen(kInk, 1.2));
  painter.setBrush(QColor(255, 255, 255, 235));
  painter.drawEllipse(pixel, 4, 4);
  QRectF box = painter.fontMetrics().boundingRect({}, Qt::AlignLeft, text).adjusted(0, 0, 14, 8);
  box.moveBottomLeft(pixel + QPointF(10, -10));
  if (box.right() > width) box.moveLeft(std::max(0.0, pixel.x() - 10 - box.width()));
  if (box.top() < 0) box.moveTop(pixel.y() + 10);
  painter.drawRoundedRect(box, 3, 3);
  painter.drawText(box.adjusted(7, 4, 0, 0), Qt::AlignLeft, text);
}

}  // namespace yeescope::gui
