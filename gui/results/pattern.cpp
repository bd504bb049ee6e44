#include "results/pattern.h"

#include <algorithm>
#include <cmath>

#include "document/numbers.h"
#include "plot/engineering.h"

namespace yeescope::gui {
namespace {

std::vector<double> angles_between(double low, double high, double step) {
  const double steps = std::round((high - low) / step);
  std::vector<double> angles(std::size_t(steps) + 1);
  for (std::size_t n = 0; n < angles.size(); ++n) {
    angles[n] = low + (high - low) * double(n) / steps;
  }
  return angles;
}

bool is_axial_ratio(const Ordinate& ordinate) {
  return ordinate.measures.front().real == "axial_ratio";
}

// What matters of an axial ratio is its low end.
Interval pattern_range(const Ordinate& ordinate, double depth, double peak) {
  if (is_axial_ratio(ordinate)) return {0, depth > 0 ? depth : 10};
  if (!std::isfinite(peak) || (depth == 0 && peak <= 0)) peak = 1;
  return {depth > 0 ? peak - depth : 0, peak};
}

QStringList compass_of(const Cuts& cuts) {
  if (!cuts.through_poles) return {"+x", "+y", "−x", "−y"};
  if (cuts.angles == std::vector{0.0}) return {"+z", "+x", "−z", "−x"};
  if (cuts.angles == std::vector{90.0}) return {"+z", "+y", "−z", "−y"};
  return {"+z", "", "−z", ""};
}

QString lobe_note(const Curve& curve, const Plot& plot, const Ordinate& ordinate, bool is_level) {
  std::vector<double> levels = curve.y;
  for (double& level : levels) level = is_level ? level : decibels(level, ordinate.is_power);
  const MainLobe lobe = main_lobe(levels);
  QString note = QString("Peak %1 at %2")
                     .arg(engineering(curve.y[lobe.peak], plot.y.unit, 3),
                          engineering(curve.x[lobe.peak], "°"));
  if (lobe.width) note += QString("\n3 dB width %1°").arg(*lobe.width, 0, 'f', 1);
  if (lobe.side_lobe) {
    note += QString("\nNext lobe %1 dB down").arg(std::abs(*lobe.side_lobe), 0, 'f', 1);
  }
  return note;
}

}  // namespace

FarFieldRequest cut_directions(const Cuts& cuts, double detail) {
  const double step = round_step(std::clamp(detail / 2, 0.05, 1.0));
  if (cuts.through_poles) return {angles_between(-180, 180, step), cuts.angles};
  return {cuts.angles, angles_between(0, 360, step)};
}

FarFieldRequest sphere_directions(double detail) {
  const double step = round_step(std::clamp(detail, 0.5, 2.0));
  return {angles_between(0, 180, step), angles_between(0, 360, step)};
}

PolarPlot plot_cuts(const std::vector<RunTable>& tables, const TableLayout& layout,
                    const Cuts& cuts, const PatternStyle& style) {
  const Ordinate& ordinate = layout.ordinates.at(style.ordinate);
  const bool is_level = style.depth > 0;
  PolarPlot polar{.plot = plot_tables(tables, layout,
                                      {cuts.through_poles ? "theta" : "phi", style.ordinate,
                                       Part::magnitude, is_level}),
                  .from_top = cuts.through_poles,
                  .compass = compass_of(cuts)};
  Interval values;
  for (const Curve& curve : polar.plot.curves) {
    for (const double value : curve.y) values.include(value);
    if (!is_axial_ratio(ordinate)) polar.notes << lobe_note(curve, polar.plot, ordinate, is_level);
  }
  const double round = is_level ? 5 : tick_step(std::max(values.high, 1e-300), 6);
  polar.range = pattern_range(ordinate, style.depth, round * std::ceil(values.high / round));
  return polar;
}

FieldMap map_sphere(const RunTable& table, const TableLayout& layout, const PatternStyle& style) {
  const Ordinate& ordinate = layout.ordinates.at(style.ordinate);
  const auto key = [&](const char* name) {
    return std::ranges::find(layout.keys, name, &KeyColumn::name)->values;
  };
  const TableChoice choice{.ordinate = style.ordinate, .decibels = style.depth > 0};
  FieldMap map{.title = table.run + ": " + table.table->name.c_str() + ", " +
                        engineering(key("frequency").front(), "Hz", 6),
               .axes = {{{heading("phi"), "°"}, {heading("theta"), "°"}}},
               .coordinates = {key("phi"), key("theta")},
               .quantity = ordinate_label(ordinate, choice)};
  const Measure& measure = ordinate.measures.front();
  const Column* imaginary = find_column(*table.table, measure.imaginary);
  map.values = (*table.table)[measure.real];
  Interval values;
  for (std::size_t n = 0; n < map.values.size(); ++n) {
    double& value = map.values[n];
    if (imaginary != nullptr) value = std::hypot(value, imaginary->values[n]);
    if (choice.decibels) value = decibels(value, ordinate.is_power);
    values.include(value);
  }
  map.range = pattern_range(ordinate, style.depth, values.high);
  map.clipped = values.high > map.range.high;
  return map;
}

QString describe_efficiency(const Table& table) {
  QStringList lines;
  for (const auto& [name, after] :
       {std::pair{"efficiency", ""}, {"total_efficiency", " in total"}}) {
    if (const Column* column = find_column(table, name)) {
      lines << QString::number(100 * column->values.at(0), 'f', 1) + "%" + after;
    }
  }
  return lines.join('\n');
}

QString describe_peak(const FieldMap& sphere) {
  const auto& [phi, theta] = sphere.coordinates;
  const auto peak = std::size_t(std::ranges::max_element(sphere.values) - sphere.values.begin());
  const std::size_t row = peak / phi.size();
  const bool is_pole = row == 0 || row == theta.size() - 1;
  return "Peak " + engineering(sphere.values[peak], sphere.quantity.unit, 3) +
         " at θ = " + engineering(theta[row], "°") +
         (is_pole ? "" : ", φ = " + engineering(phi[peak % phi.size()], "°"));
}

MainLobe main_lobe(const std::vector<double>& levels) {
  const int count = int(levels.size()) - 1;
  const int peak = int(std::max_element(levels.begin(), levels.end() - 1) - levels.begin());
  const auto at = [&](int offset) { return levels[(peak + count + offset) % count]; };
  const double half = at(0) + decibels(0.5, true);
  MainLobe lobe{std::size_t(peak)};
  double steps = 0;
  std::array<int, 2> feet{};  // How far the lobe falls on each side.
  for (const int way : {-1, 1}) {
    int n = 1;
    while (n < count && at(way * n) > half) ++n;
    if (n == count || !std::isfinite(half)) return lobe;
    const double above = at(way * (n - 1));
    steps += n - 1 + (above - half) / (above - at(way * n));
    while (n < count - 1 && at(way * (n + 1)) <= at(way * n)) ++n;
    feet[way > 0 ? 1 : 0] = n;
  }
  lobe.width = 360 * steps / count;
  for (int n = feet[1] + 1; n < count - feet[0]; ++n) {
    lobe.side_lobe = std::max(lobe.side_lobe.value_or(at(n) - at(0)), at(n) - at(0));
  }
  return lobe;
}

}  // namespace yeescope::gui
