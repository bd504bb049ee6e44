#include <QRegularExpression>
#include <algorithm>
#include <span>

#include "results/table_plot.h"
#include "yeescope/columns.h"

namespace yeescope::gui {
namespace {

KeyColumn key_of(const Column& column) {
  KeyColumn key{column.name, unit_symbol(column.unit), column.values};
  std::erase_if(key.values, [](double value) { return !std::isfinite(value); });
  if (!std::ranges::is_sorted(key.values)) std::ranges::sort(key.values);
  key.values.erase(std::ranges::unique(key.values).begin(), key.values.end());
  return key;
}

// Watts, areas and plain ratios (fractions, gains, the Purcell factor) are powers.
bool is_power(const yeescope::Measure& column) {
  static const QRegularExpression power("^(W.*|J|m²|)$");
  return column.name != "amplitude" && column.name != "axial_ratio" &&
         power.match(unit_symbol(column.unit)).hasMatch();
}

QString level_unit_of(const yeescope::Measure& column) {
  static const QRegularExpression isotropic("^directivity|gain$");
  const QString unit = unit_symbol(column.unit);
  if (column.name.starts_with("n_") || unit == "°" || unit.startsWith("dB")) return {};
  return QString::fromStdString(column.name).contains(isotropic) ? "dBi" : decibel_unit(unit);
}

Ordinate ordinate_of(const Table& table, const yeescope::Measure& measure) {
  const QString unit = unit_symbol(measure.unit);
  QString title = heading(measure.real == "re" ? table.name : measure.name);
  if (measure.real == "re" && table.name == "s_parameters") title = "S";
  if (measure.real == "re" && table.name == "impedance") title = "Z";
  const bool is_real = measure.imaginary.empty();
  return {title,
          {title, unit},
          is_real ? level_unit_of(measure) : decibel_unit(unit),
          is_real && is_power(measure),
          {{title, measure.real, measure.imaginary}}};
}

/// Ordinates that are worth seeing together.
struct Family {
  const char* title;
  const char* axis;
  const char* members;  ///< A pattern for their titles.
};

void add_family(std::vector<Ordinate>& ordinates, const Family& family) {
  const QRegularExpression members(QRegularExpression::anchoredPattern(QString(family.members)));
  const auto belongs = [&](const Ordinate& each) { return each.title.contains(members); };
  if (std::ranges::count_if(ordinates, belongs) < 2) return;
  const auto first = std::ranges::find_if(ordinates, belongs);
  Ordinate whole{
      family.title, {family.axis, first->label.unit}, first->level_unit, first->is_power};
  for (const Ordinate& each : ordinates) {
    if (belongs(each)) whole.measures.push_back(each.measures.front());
  }
  ordinates.insert(first, whole);
}

}  // namespace

Table with_plain_parameters(Table table) {
  static const QRegularExpression special(
      "^(wavelength|frequency|time|distance|theta|phi|q|re|im|directivity)$");
  for (Column& column : std::span(table.columns).first(table.swept)) {
    if (is_counter(column.name) || special.match(column.name.c_str()).hasMatch()) {
      column.name.insert(0, "parameter ");
    }
  }
  return table;
}

const Column* find_column(const Table& table, const std::string& name) {
  const auto found = std::ranges::find(table.columns, name, &Column::name);
  return found == table.columns.end() ? nullptr : &*found;
}

TableLayout::TableLayout(const Table& table) {
  // A table with no key of its own, such as an optimisation's history, goes by its first column.
  const std::span<const Column> columns = table.columns;
  const std::size_t count = std::min(std::max(key_count(table), table.swept + 1), columns.size());
  std::ranges::transform(columns.first(count), std::back_inserter(keys), key_of);
  std::ranges::transform(measures_of(columns.subspan(count)), std::back_inserter(ordinates),
                         [&](const auto& measure) { return ordinate_of(table, measure); });
  for (const Family& family : {Family{"H, all components", "H", "H[xyzθφ]"},
                               {"E, all components", "E", "E[xyzθφ]"},
                               {"Forward and backward", "Fraction", "Forward|Backward"},
                               {"θ and φ parts", "Directivity", "[θφ] directivity"},
                               {"RHCP and LHCP", "Directivity", "[RL]HCP directivity"}}) {
    add_family(ordinates, family);
  }
}

std::size_t TableLayout::usual_ordinate() const {
  for (const char* name : {"rcs", "cross_section", "fraction", "forward", "voltage", "current"}) {
    const auto found = std::ranges::find(ordinates, heading(name), &Ordinate::title);
    if (found != ordinates.end()) return std::size_t(found - ordinates.begin());
  }
  return 0;
}

std::map<std::string, double> keys_to_hold(const TableLayout& layout, const std::string& abscissa) {
  constexpr std::size_t kReadableCurves = 9;
  std::map<std::string, double> held;
  std::size_t curves = 1;
  for (const KeyColumn& key : layout.keys) {
    if (key.name == abscissa || key.values.empty()) continue;
    if (curves * key.values.size() > kReadableCurves) {
      held[key.name] = std::ranges::min(key.values, {}, [](double each) { return std::abs(each); });
    } else {
      curves *= key.values.size();
    }
  }
  return held;
}

}  // namespace yeescope::gui
