#pragma once

#include "plot/polar_chart.h"

namespace yeescope::gui {

/// Reflection coefficients, over the circles of constant resistance and reactance.
class SmithChart : public PolarChart {
 public:
  /// The two have the same curves, against frequency.
  void set_reflections(const Plot& real, const Plot& imaginary);
  [[nodiscard]] QByteArray csv() const { return plot_csv(parts_); }

 protected:
  void paint_grid(QPainter& painter) const override;
  [[nodiscard]] QString describe(std::size_t curve, std::size_t point) const override;

 private:
  Plot parts_;  ///< The real and then the imaginary part of each curve.
};

}  // namespace yeescope::gui
