#include "plot/smith_chart.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>
#include <complex>

#include "forms/colours.h"
#include "plot/engineering.h"

namespace yeescope::gui {

void SmithChart::set_reflections(const Plot& real, const Plot& imaginary) {
  parts_ = {.x = real.x, .y = {"S"}};
  PolarPlot polar{.plot = real, .from_top = false};
  for (std::size_t c = 0; c < real.curves.size(); ++c) {
    parts_.curves.emplace_back(real.curves[c]).name += ", real";
    parts_.curves.emplace_back(imaginary.curves[c]).name += ", imaginary";
    Curve& curve = polar.plot.curves[c];
    polar.notes << "● " + engineering(curve.x.front(), "Hz") + " to " +
                       engineering(curve.x.back(), "Hz");
    for (std::size_t n = 0; n < curve.x.size(); ++n) {
      const std::complex value(real.curves[c].y[n], imaginary.curves[c].y[n]);
      curve.x[n] = qRadiansToDegrees(std::arg(value));
      curve.y[n] = std::abs(value);
    }
  }
  set_plot(std::move(polar));
}

// Γ = (z − 1) / (z + 1) takes each line of constant r or x to a circle through Γ = 1.
void SmithChart::paint_grid(QPainter& painter) const {
  const double radius = disc().width() / 2;
  const QPointF open = disc().center() + QPointF(radius, 0);
  QPainterPath inside;
  inside.addEllipse(disc());
  painter.setBrush(Qt::NoBrush);
  for (const double value : {0.2, 0.5, 1.0, 2.0, 5.0}) {
    const double ring = radius / (1 + value);
    painter.setPen(value == 1 ? kRulingColour.darker(125) : kRulingColour);
    painter.setClipPath(inside);
    painter.drawEllipse(open - QPointF(ring, 0), ring, ring);
    for (const double sign : {1, -1}) {
      painter.drawEllipse(open - QPointF(0, sign * radius / value), radius / value, radius / value);
    }
    painter.setClipping(false);
    painter.setPen(kInk.lighter(170));
    painter.drawText(open + QPointF(3 - 2 * ring, -4), QString::number(value));
    for (const double sign : {1, -1}) {
      const std::complex z(0.0, sign * value);
      const std::complex rim = (z - 1.0) / (z + 1.0);
      paint_centred(
          painter,
          disc().center() + QPointF(rim.real() * (radius + 22), -rim.imag() * (radius + 12)),
          (sign > 0 ? "+j" : "−j") + QString::number(value));
    }
  }
  paint_centred(painter, {width() / 2.0, 2.0 * fontMetrics().height()},
                "Impedance over the port's reference");
  painter.setPen(Qt::gray);
  painter.drawEllipse(disc());
  painter.drawLine(open, open - QPointF(2 * radius, 0));
  for (const Curve& curve : plot().plot.curves) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen_of(curve).color());
    painter.drawEllipse(to_pixel({curve.x.front(), curve.y.front()}), 4, 4);
  }
}

QString SmithChart::describe(std::size_t curve, std::size_t point) const {
  const Curve& real = parts_.curves[2 * curve];
  const std::complex value(real.y[point], parts_.curves[2 * curve + 1].y[point]);
  const std::complex z = (1.0 + value) / (1.0 - value);
  return plot().plot.curves[curve].name + "\n" + engineering(real.x[point], "Hz", 6) +
         QString("\n%1 dB at %2°\nz = %3 %4 j%5")
             .arg(20 * std::log10(std::abs(value)), 0, 'f', 2)
             .arg(qRadiansToDegrees(std::arg(value)), 0, 'f', 1)
             .arg(z.real(), 0, 'g', 4)
             .arg(z.imag() < 0 ? "−" : "+")
             .arg(std::abs(z.imag()), 0, 'g', 4);
}

}  // namespace yeescope::gui
