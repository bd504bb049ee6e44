#include "plot/plot.h"

#include <QLocale>
#include <algorithm>
#include <cmath>

#include "document/numbers.h"
#include "plot/engineering.h"

namespace yeescope::gui {

void Interval::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Interval Interval::padded(double fraction) const {
  if (low > high) return {0, 1};
  if (span() > 1e-9 * std::abs(high)) return {at(-fraction), at(1 + fraction)};
  const double margin = high == 0 ? 1 : 0.1 * std::abs(high);
  return {low - margin, high + margin};
}

void to_wavelength(Curve& curve) {
  for (double& value : curve.x) value = kSpeedOfLight / value;
  std::ranges::reverse(curve.x);
  std::ranges::reverse(curve.y);
}

QList<QPointF> visible_points(const Curve& curve, Interval x, int columns) {
  // One point beyond each end carries the line to the edge.
  const auto index = [&](auto place) { return place - curve.x.begin(); };
  const auto first = std::max(index(std::ranges::lower_bound(curve.x, x.low)) - 1, {});
  const auto end =
      std::min(index(std::ranges::upper_bound(curve.x, x.high)) + 1, std::ssize(curve.x));
  QList<QPointF> points;
  for (auto n = first; n < end;) {
    const double edge = x.at((std::floor(x.fraction(curve.x[n]) * columns) + 1) / columns);
    std::ptrdiff_t lowest = -1;
    std::ptrdiff_t highest = -1;
    for (const auto start = n; n < end && (n == start || curve.x[n] < edge); ++n) {
      if (!std::isfinite(curve.y[n])) continue;
      if (lowest < 0 || curve.y[n] < curve.y[lowest]) lowest = n;
      if (highest < 0 || curve.y[n] > curve.y[highest]) highest = n;
    }
    if (lowest < 0) continue;
    const auto [earlier, later] = std::minmax(lowest, highest);
    points.emplaceBack(curve.x[earlier], curve.y[earlier]);
    if (later != earlier) points.emplaceBack(curve.x[later], curve.y[later]);
  }
  return points;
}

QByteArray csv_text(QString text) {
  if (!text.isEmpty() && QString("=+-@\t\r").contains(text[0])) text.prepend('\'');
  return '"' + text.replace('"', "\"\"").toUtf8() + '"';
}

QByteArray csv_number(double value) {
  return QByteArray::number(value, 'g', QLocale::FloatingPointShortest);
}

QByteArray plot_csv(const Plot& plot) {
  QByteArrayList header;
  std::vector<const std::vector<double>*> columns;
  const std::vector<double>* shared_x = nullptr;
  std::size_t rows = 0;
  for (const Curve& curve : plot.curves) {
    if (shared_x == nullptr || *shared_x != curve.x) {
      shared_x = columns.emplace_back(&curve.x);
      header << csv_text(with_unit(plot.x.name, plot.x.unit));
    }
    columns.push_back(&curve.y);
    const QString name = plot.curves.size() == 1 ? plot.y.name : curve.name + ": " + plot.y.name;
    header << csv_text(with_unit(name, plot.y.unit));
    rows = std::max(rows, curve.x.size());
  }
  QByteArray text = header.join(',') + '\n';
  for (std::size_t row = 0; row < rows; ++row) {
    for (const auto* column : columns) {
      if (row < column->size()) text += csv_number((*column)[row]);
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace yeescope::gui
