#include "results/table_plot.h"

#include <algorithm>

#include "plot/engineering.h"
#include "yeescope/columns.h"

namespace yeescope::gui {
namespace {

using KeyValues = std::map<std::string, double>;
using Rows = std::vector<std::size_t>;

// The rows of each curve, by the values of the keys besides the abscissa. A held key takes this
// table's nearest value, since another run may have other frequencies.
std::map<KeyValues, Rows> split_rows(const Table& table, const TableLayout& layout,
                                     const TableChoice& choice, const Column& x) {
  std::vector<const Column*> others;
  KeyValues held;
  for (const KeyColumn& key : layout.keys) {
    const Column* column = find_column(table, key.name);
    if (column == nullptr || column == &x || column->values.empty()) continue;
    others.push_back(column);
    if (!choice.held.contains(key.name)) continue;
    held[key.name] = std::ranges::min(column->values, {}, [&](double value) {
      return std::abs(value - choice.held.at(key.name));
    });
  }
  std::map<KeyValues, Rows> curves;
  for (std::size_t row = 0; row < x.values.size(); ++row) {
    KeyValues values;
    for (const Column* column : others) values[column->name] = column->values[row];
    const auto matches = [&](const auto& key) { return values[key.first] == key.second; };
    const bool placed =
        choice.abscissa == kWavelength ? x.values[row] > 0 : std::isfinite(x.values[row]);
    if (placed && std::ranges::all_of(held, matches)) curves[values].push_back(row);
  }
  return curves;
}

std::optional<Curve> make_curve(const Table& table, const Column& x, Rows rows,
                                const Measure& measure, const Ordinate& ordinate,
                                const TableChoice& choice) {
  const Column* real = find_column(table, measure.real);
  const Column* imaginary = find_column(table, measure.imaginary);
  if (real == nullptr || (imaginary != nullptr) != ordinate.is_complex()) return std::nullopt;
  const auto place = [&](std::size_t row) { return x.values[row]; };
  if (!std::ranges::is_sorted(rows, {}, place)) std::ranges::stable_sort(rows, {}, place);
  // Resonances and orders are separate findings, and no samples of a function.
  Curve curve{.joined = find_column(table, "q") == nullptr && !is_counter(x.name)};
  for (const std::size_t row : rows) {
    double y = real->values[row];
    if (imaginary != nullptr) y = part_of({y, imaginary->values[row]}, choice.part);
    curve.x.push_back(place(row));
    curve.y.push_back(choice.decibels ? decibels(y, ordinate.is_power) : y);
  }
  if (imaginary != nullptr && choice.part == Part::unwrapped_phase) unwrap(curve.y);
  if (choice.abscissa == kWavelength) to_wavelength(curve);
  return curve;
}

QString key_text(const KeyColumn& key, double value) {
  if (key.name == "frequency" || key.name == "time" || key.name == "distance") {
    return engineering(value, key.unit, 6);
  }
  const QString name = key.unit == "°" ? heading(key.name) : QString::fromStdString(key.name);
  return name + (name.size() == 1 ? " = " : " ") + engineering(value, key.unit);
}

// A value that every curve shares is left to the title.
QStringList curve_words(const Measure& measure, bool name_measure, KeyValues values,
                        const TableLayout& layout, const TableChoice& choice) {
  QStringList words;
  if (measure.name == "S" && values.contains("out") && values.contains("in")) {
    const bool one_digit = std::max(values["out"], values["in"]) < 10;
    words << QString(one_digit ? "S%1%2" : "S%1,%2").arg(values["out"]).arg(values["in"]);
    values.erase("out");
    values.erase("in");
  } else if (name_measure) {
    words << measure.name;
  }
  for (const KeyColumn& key : layout.keys) {
    if (!values.contains(key.name)) continue;
    const double value = values[key.name];
    const bool shared = choice.held.contains(key.name) ? value == choice.held.at(key.name)
                                                       : key.values == std::vector{value};
    if (!shared) words << key_text(key, value);
  }
  return words;
}

Plot label_plot(const std::vector<RunTable>& tables, const TableLayout& layout,
                const TableChoice& choice) {
  const Ordinate& ordinate = layout.ordinates.at(choice.ordinate);
  Plot plot{QString::fromStdString(tables.front().table->name), {heading(choice.abscissa), "m"}};
  plot.x.is_whole = is_counter(choice.abscissa);
  plot.y = ordinate_label(ordinate, choice);
  if (tables.size() == 1) plot.title.prepend(tables.front().run + ": ");
  for (const KeyColumn& key : layout.keys) {
    if (key.name == choice.abscissa) plot.x.unit = key.unit;
    if (choice.held.contains(key.name)) {
      plot.title += ", " + key_text(key, choice.held.at(key.name));
    } else if (key.values.size() == 1 && key.name != choice.abscissa_column()) {
      plot.title += ", " + key_text(key, key.values.front());
    }
  }
  return plot;
}

// With one curve a run, colour tells the runs apart. With more, it tells those curves apart, and
// dashes tell the runs.
void style_curves(std::vector<Curve>& curves, bool overlaid) {
  constexpr int kColours = 8;
  const bool one_each = std::ranges::all_of(curves, [](const Curve& c) { return c.colour == 0; });
  for (Curve& curve : curves) {
    if (one_each) std::swap(curve.colour, curve.dash);
    if (one_each || !overlaid) curve.dash = curve.colour / kColours;
  }
}

}  // namespace

AxisLabel ordinate_label(const Ordinate& ordinate, const TableChoice& choice) {
  AxisLabel label =
      ordinate.is_complex() ? part_label(ordinate.label, choice.part) : ordinate.label;
  if (choice.decibels) label.unit = ordinate.level_unit;
  return label;
}

Plot plot_tables(const std::vector<RunTable>& tables, const TableLayout& layout,
                 const TableChoice& choice) {
  const Ordinate& ordinate = layout.ordinates.at(choice.ordinate);
  Plot plot = label_plot(tables, layout, choice);
  std::map<std::pair<QString, KeyValues>, int> colours;
  std::size_t wanted = 0;
  for (std::size_t run = 0; run < tables.size(); ++run) {
    const Table& table = *tables[run].table;
    const Column* x = find_column(table, choice.abscissa_column());
    if (x == nullptr) continue;
    for (const auto& [values, rows] : split_rows(table, layout, choice, *x)) {
      for (const Measure& measure : ordinate.measures) {
        if (++wanted > kMostCurves) continue;
        std::optional<Curve> curve = make_curve(table, *x, rows, measure, ordinate, choice);
        if (!curve) continue;
        QStringList words =
            curve_words(measure, ordinate.measures.size() > 1, values, layout, choice);
        if (tables.size() > 1 || words.empty()) words.prepend(tables[run].run);
        curve->name = words.join(", ");
        curve->colour = colours.try_emplace({measure.name, values}, colours.size()).first->second;
        curve->dash = static_cast<int>(run);
        plot.curves.push_back(std::move(*curve));
      }
    }
  }
  if (wanted > kMostCurves) {
    plot.title += QString(" (%1 of %2 curves)").arg(kMostCurves).arg(wanted);
  }
  style_curves(plot.curves, tables.size() > 1);
  return plot;
}

std::vector<RunTable> reflections_of(std::vector<RunTable> tables) {
  for (RunTable& each : tables) {
    const Table& whole = *each.table;
    Table kept{whole.name, {}, whole.swept};
    for (const Column& column : whole.columns) {
      kept.columns.push_back({column.name, column.unit});
      for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (whole["out"][row] == whole["in"][row]) {
          kept.columns.back().values.push_back(column.values[row]);
        }
      }
    }
    each.table = std::make_shared<Table>(std::move(kept));
  }
  return tables;
}

}  // namespace yeescope::gui
