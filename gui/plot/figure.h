// What every kind of chart has in common.
#pragma once

#include <QImage>
#include <QPen>

#include "plot/plot.h"

class QPainter;

namespace yeescope::gui {

/// A widget that draws values, and can be exported as a picture.
class Figure {
 public:
  struct Reading {
    QPointF point;  ///< In SI units.
    QString text;
  };

  Figure() = default;
  virtual ~Figure() = default;
  Figure(const Figure&) = delete;
  Figure& operator=(const Figure&) = delete;

  virtual void zoom_out() = 0;
  /// At twice the screen's resolution, without the read-out.
  [[nodiscard]] virtual QImage picture() = 0;
};

QPen pen_of(const Curve& curve);
/// A white picture of twice a size on the screen, on which a painter uses the screen's pixels.
QImage blank_picture(QSize size);
/// In bold, along the top of `area`.
void paint_title(QPainter& painter, const QRectF& area, const QString& text);
void paint_centred(QPainter& painter, const QPointF& at, const QString& text);
Figure::Reading read_curve(const Plot& plot, const Curve& curve, QPointF point);
/// Rings a pixel, and puts a text beside it, within `width`.
void paint_reading(QPainter& painter, const QPointF& pixel, const QString& text, int width);

}  // namespace yeescope::gui
