// Turns any result table into curves. What a column means is read from its name and unit.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "results/complex_part.h"
#include "yeescope/result.h"

namespace yeescope::gui {

/// A column that tells rows apart, such as `frequency`, `mode` or `theta`.
struct KeyColumn {
  std::string name;
  QString unit;
  std::vector<double> values{};  ///< Distinct, and rising.
};

/// A real column, or a complex pair.
struct Measure {
  QString name;
  std::string real;
  std::string imaginary{};
};

/// What shares one y axis: a measure, or all the components of a field.
struct Ordinate {
  QString title;
  AxisLabel label;
  QString level_unit{};  ///< Such as `dBW`. Empty if decibels would mean nothing.
  bool is_power = false;
  std::vector<Measure> measures{};

  [[nodiscard]] bool is_complex() const { return !measures.front().imaginary.empty(); }
};

struct TableLayout {
  explicit TableLayout(const Table& table);

  /// The one that the table was most likely made for.
  [[nodiscard]] std::size_t usual_ordinate() const;

  std::vector<KeyColumn> keys;
  std::vector<Ordinate> ordinates;
};

/// The abscissa that is made from `frequency`, as the wavelength in vacuum.
inline constexpr const char* kWavelength = "wavelength";
inline constexpr std::size_t kMostCurves = 24;

struct TableChoice {
  std::string abscissa{};  ///< A key column, or `kWavelength`.
  std::size_t ordinate = 0;
  Part part = Part::magnitude;
  bool decibels = false;
  /// The other keys that are held at one value. The rest give a curve for each of theirs.
  std::map<std::string, double> held{};

  [[nodiscard]] std::string abscissa_column() const {
    return abscissa == kWavelength ? "frequency" : abscissa;
  }
};

/// Holds as many keys at their value nearest 0 as it takes to leave a readable number of curves.
std::map<std::string, double> keys_to_hold(const TableLayout& layout, const std::string& abscissa);

struct RunTable {
  QString run;
  std::shared_ptr<const Table> table;
};

/// `layout` is that of the first table. The others are overlaid, as far as they have its columns.
/// It stops at `kMostCurves`, and its title then says so.
Plot plot_tables(const std::vector<RunTable>& tables, const TableLayout& layout,
                 const TableChoice& choice);

/// Tables of S-parameters, cut down to their diagonals.
std::vector<RunTable> reflections_of(std::vector<RunTable> tables);

AxisLabel ordinate_label(const Ordinate& ordinate, const TableChoice& choice);
/// Renames a sweep's parameters whose names would be taken for something else, such as `n`.
Table with_plain_parameters(Table table);
const Column* find_column(const Table& table, const std::string& name);

}  // namespace yeescope::gui
