#include "plot/polar_chart.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>
#include <algorithm>
#include <cmath>

#include "forms/colours.h"
#include "plot/engineering.h"

namespace yeescope::gui {
namespace {

constexpr int kSampleWidth = 30;  // Of the line before a name in the legend.
constexpr int kLegendGap = 8;

}  // namespace

PolarChart::PolarChart() {
  setMouseTracking(true);
  setMinimumSize(220, 160);
}

void PolarChart::set_plot(PolarPlot plot) {
  polar_ = std::move(plot);
  lay_out();
  update();
}

QString PolarChart::legend_entry(std::size_t curve) const {
  const QString name =
      fontMetrics().elidedText(polar_.plot.curves[curve].name, Qt::ElideMiddle, 170);
  return (name + "\n" + polar_.notes.value(qsizetype(curve))).trimmed();
}

// The legend goes beside the disc or under it, whichever leaves the disc larger.
void PolarChart::lay_out() {
  const int count = int(polar_.plot.curves.size());
  QSize entry(1, 1);
  for (int n = 0; n < count; ++n) entry = entry.expandedTo(fontMetrics().size(0, legend_entry(n)));
  entry += QSize(kSampleWidth + kLegendGap, kLegendGap);
  const int across = std::clamp(width() / entry.width(), 1, std::max(count, 1));
  const int line = fontMetrics().height();
  const QRectF whole = rect().adjusted(3 * line, 4 * line + 4, -3 * line, -2 * line);
  const QRectF beside = whole.adjusted(0, 0, -entry.width(), 0);
  const QRectF under = whole.adjusted(0, 0, 0, -entry.height() * std::ceil(1.0 * count / across));
  const auto side_in = [](const QRectF& room) { return std::min(room.width(), room.height()); };
  const bool is_beside = side_in(beside) >= side_in(under);
  const QRectF& room = is_beside ? beside : under;
  disc_.setSize(QSizeF(1, 1) * std::max(40.0, side_in(room)));
  disc_.moveCenter(room.center());
  const int columns = is_beside ? 1 : across;
  const QPointF first =
      is_beside ? QPointF(std::min<double>(width() - entry.width(), disc_.right() + 5 * line),
                          std::max(3.0 * line, disc_.center().y() - count * entry.height() / 2.0))
                : QPointF((width() - across * entry.width() + kLegendGap) / 2.0,
                          disc_.bottom() + 2 * line);
  legend_.clear();
  for (int n = 0; n < count; ++n) {
    legend_.push_back(first + QPoint(n % columns * entry.width(), n / columns * entry.height()));
  }
}

QPointF PolarChart::outward(double angle) const {
  const double turn = qDegreesToRadians(polar_.from_top ? 90 - angle : angle);
  return {std::cos(turn), -std::sin(turn)};
}

QPointF PolarChart::to_pixel(QPointF point) const {
  const double reach = std::clamp(polar_.range.fraction(point.y()), 0.0, 1.0);
  return disc_.center() + outward(point.x()) * reach * disc_.width() / 2;
}

void PolarChart::paint_spokes(QPainter& painter) const {
  for (int angle = 0; angle < 360; angle += 30) {
    const QPointF rim = to_pixel({double(angle), polar_.range.high});
    painter.setPen(kRulingColour);
    painter.drawLine(disc_.center(), rim);
    QString text = QString::number(polar_.from_top && angle > 180 ? angle - 360 : angle) + "°";
    const QString pole = angle % 90 == 0 ? polar_.compass.value(angle / 90) : QString();
    if (!pole.isEmpty()) text += (std::abs(outward(angle).x()) > 0.5 ? "\n" : "  ") + pole;
    const QSizeF half = QSizeF(fontMetrics().size(0, text)) / 2 + QSizeF(6, 3);
    painter.setPen(kInk);
    paint_centred(
        painter,
        rim + QPointF(outward(angle).x() * half.width(), outward(angle).y() * half.height()), text);
  }
}

// Each value stands just inside its ring, in the lower left, where few patterns point.
void PolarChart::paint_rings(QPainter& painter) const {
  const Interval range = polar_.range;
  const double radius = disc_.width() / 2;
  const double step = tick_step(range.span(), std::min(8.0, radius / 22));
  const ScaledUnit unit = scaled_unit(range.high, polar_.plot.y.unit);
  painter.setBrush(Qt::NoBrush);
  for (auto n = qint64(std::floor(range.high / step + 1e-9));
       radius * range.fraction(n * step) > 14; --n) {
    const double reach = radius * range.fraction(n * step);
    painter.setPen(kRulingColour);
    painter.drawEllipse(disc_.center(), reach, reach);
    painter.setPen(kInk.lighter(170));
    paint_centred(painter, disc_.center() + QPointF(-0.707, 0.707) * (reach - 10),
                  QString::number(n * step / unit.size, 'g', 4));
  }
  painter.setPen(Qt::gray);
  painter.drawEllipse(disc_);
  painter.setPen(kInk);
  paint_centred(painter, {width() / 2.0, 2.0 * fontMetrics().height()},
                with_unit(polar_.plot.y.name, unit.symbol) + " against " + polar_.plot.x.name);
}

void PolarChart::paint_grid(QPainter& painter) const {
  paint_spokes(painter);
  paint_rings(painter);
}

QString PolarChart::describe(std::size_t curve, std::size_t point) const {
  const Curve& own = polar_.plot.curves[curve];
  return read_curve(polar_.plot, own, {own.x[point], own.y[point]}).text;
}

void PolarChart::paint_curves(QPainter& painter) const {
  for (const Curve& curve : polar_.plot.curves) {
    QPolygonF line;
    for (std::size_t n = 0; n < curve.x.size(); ++n) {
      if (!std::isnan(curve.y[n])) line << to_pixel({curve.x[n], curve.y[n]});
    }
    painter.setPen(pen_of(curve));
    painter.drawPolyline(line);
  }
}

void PolarChart::paint_legend(QPainter& painter) const {
  const int line = fontMetrics().height();
  for (std::size_t n = 0; n < polar_.plot.curves.size(); ++n) {
    QPointF at = legend_[n];
    painter.setPen(pen_of(polar_.plot.curves[n]));
    painter.drawLine(at + QPointF(0, line / 2.0), at + QPointF(kSampleWidth - 6, line / 2.0));
    const QStringList lines = legend_entry(n).split('\n');
    for (const QString& text : lines) {
      painter.setPen(&text == lines.data() ? kInk : kInk.lighter(190));
      painter.drawText(at + QPointF(kSampleWidth, fontMetrics().ascent()), text);
      at.ry() += fontMetrics().lineSpacing();
    }
  }
}

void PolarChart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), Qt::white);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_title(painter, rect(), polar_.plot.title);
  paint_grid(painter);
  paint_curves(painter);
  paint_legend(painter);
  if (const std::optional<Reading> found = reading()) {
    paint_reading(painter, to_pixel(found->point), found->text, width());
  }
}

std::optional<Figure::Reading> PolarChart::reading() const {
  if (!cursor_ || !disc_.contains(*cursor_)) return std::nullopt;
  const Plot& plot = polar_.plot;
  const Curve* owner = nullptr;
  std::size_t nearest = 0;
  double least = std::numeric_limits<double>::infinity();
  for (const Curve& curve : plot.curves) {
    for (std::size_t n = 0; n < curve.x.size(); ++n) {
      const QPointF point(curve.x[n], curve.y[n]);
      const double distance = QLineF(to_pixel(point), *cursor_).length();
      if (!std::isfinite(point.y()) || distance >= least) continue;
      least = distance;
      nearest = n;
      owner = &curve;
    }
  }
  if (owner == nullptr) return std::nullopt;
  return Reading{{owner->x[nearest], owner->y[nearest]},
                 describe(owner - plot.curves.data(), nearest)};
}

QImage PolarChart::picture() {
  cursor_.reset();
  QImage image = blank_picture(size());
  render(&image);
  return image;
}

void PolarChart::resizeEvent(QResizeEvent* /*event*/) { lay_out(); }

void PolarChart::mouseMoveEvent(QMouseEvent* event) {
  cursor_ = event->position();
  update();
}

void PolarChart::leaveEvent(QEvent* /*event*/) {
  cursor_.reset();
  update();
}

}  // namespace yeescope::gui
