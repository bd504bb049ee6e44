#pragma once

#include <QWidget>
#include <optional>

#include "plot/figure.h"

namespace yeescope::gui {

/// Curves whose x is an angle in degrees, and whose y is a distance from the centre.
struct PolarPlot {
  Plot plot{};
  Interval range{0, 1};  ///< The values at the centre and at the rim.
  /// Whether 0° is at the top and angles run clockwise to ±180°, as θ does. Otherwise 0° is at the
  /// right and they run anticlockwise to 360°, as φ does.
  bool from_top = true;
  QStringList compass{};  ///< What lies at 0°, 90°, 180° and 270°, such as `+z`. Any may be empty.
  QStringList notes{};    ///< Lines for the legend, under each curve's name.
};

/// Draws a `PolarPlot`, with a read-out under the cursor.
class PolarChart : public QWidget, public Figure {
 public:
  PolarChart();

  void set_plot(PolarPlot plot);
  [[nodiscard]] const PolarPlot& plot() const { return polar_; }
  /// From an angle and a value.
  [[nodiscard]] QPointF to_pixel(QPointF point) const;
  /// The point of a curve that is nearest to the cursor.
  [[nodiscard]] std::optional<Reading> reading() const;
  void zoom_out() override {}
  [[nodiscard]] QImage picture() override;

 protected:
  static constexpr QColor kRulingColour{0xd5, 0xda, 0xe0};

  [[nodiscard]] const QRectF& disc() const { return disc_; }
  virtual void paint_grid(QPainter& painter) const;
  /// The read-out of a point.
  [[nodiscard]] virtual QString describe(std::size_t curve, std::size_t point) const;

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  [[nodiscard]] QString legend_entry(std::size_t curve) const;
  void lay_out();
  [[nodiscard]] QPointF outward(double angle) const;
  void paint_spokes(QPainter& painter) const;
  void paint_rings(QPainter& painter) const;
  void paint_curves(QPainter& painter) const;
  void paint_legend(QPainter& painter) const;

  PolarPlot polar_;
  QRectF disc_;
  std::vector<QPointF> legend_;  ///< Where each entry starts.
  std::optional<QPointF> cursor_;
};

}  // namespace yeescope::gui
