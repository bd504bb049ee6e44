// A table of n and k as text. It may have several parts, each under a header: refractiveindex.info
// exports "wl,n" and then "wl,k".
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <span>

#include "formats/delimited.h"
#include "formats/nk_columns.h"
#include "formats/nk_data.h"
#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

using NkLines = std::span<const DelimitedLine>;

std::optional<double> number_in_cell(std::string cell, char separator) {
  if (separator != ',') std::ranges::replace(cell, ',', '.');
  return text::number_of(cell);
}

// A damaged row must not pass for a title, so numbers in its first cell or half of all suffice.
bool is_row(const DelimitedLine& line) {
  const auto numbers = std::ranges::count_if(line.fields, [&](const std::string& cell) {
    return number_in_cell(cell, line.separator).has_value();
  });
  const auto filled = std::ranges::count_if(line.fields, std::not_fn(&std::string::empty));
  const bool leads = line.separator != ' ' && number_in_cell(line.fields[0], line.separator);
  return !line.comment && (leads || 2 * numbers >= filled);
}

class NkTable {
 public:
  NkTable(std::string name, std::optional<std::string> unit)
      : name_(std::move(name)), unit_(std::move(unit)) {}

  NkData read(NkLines lines) && {
    for (auto next = lines.begin(); next != lines.end();) {
      const auto first = std::find_if(next, lines.end(), is_row);
      if (first == lines.end() && next == lines.begin()) break;
      if (first == lines.end()) {
        fail(*next, "this is neither a row of numbers nor a header with rows");
      }
      const auto last = std::find_if(first, lines.end(), [](const DelimitedLine& line) {
        return !line.comment && !is_row(line);
      });
      read_part(columns_under({next, first}, *first), {first, last});
      next = last;
    }
    if (n_.empty() && k_.empty()) throw InputError(name_, "it has no rows of numbers");
    data_.n = NkCurve::table(n_);
    if (!k_.empty()) data_.k = NkCurve::table(k_);
    if (k_.empty() && has_other_columns_) note("no column is headed k, so there is no loss");
    if (3 * data_.n.points.size() < 2 * n_.size()) {
      throw InputError(name_, "most wavelengths come twice; give each table a header such as wl,k");
    }
    return checked(std::move(data_), name_);
  }

 private:
  [[noreturn]] void fail(const DelimitedLine& line, const std::string& cause) const {
    throw InputError(name_, fmt::format("line {}: {}", line.number, cause));
  }

  void note(const std::string& text) {
    if (noted_.insert(text).second) data_.notes.push_back(text);
  }

  // `above` holds titles, comments, and perhaps a header and a row of units.
  [[nodiscard]] NkColumns columns_under(NkLines above, const DelimitedLine& row) const {
    std::optional<NkColumns> header;
    bool commented = true;
    NkColumns plain{.n = 1, .count = row.width()};
    const DelimitedLine* unclear = nullptr;
    for (const DelimitedLine& line : above) {
      auto columns = nk_columns_of({line.fields.begin(), line.fields.begin() + line.width()});
      const bool matches = line.width() == row.width();
      // Words between spaces need not be columns, unless there are just as many.
      const bool tabular = matches || (!line.comment && line.separator != ' ' && line.width() > 1);
      if (columns && (columns->n || columns->k) && tabular && (commented || !line.comment)) {
        header = columns;
        commented = line.comment;
      } else if (header && !header->unit && !line.comment && header->abscissa < line.width()) {
        header->unit = nk_unit_in(line.fields[header->abscissa]);
      } else if (!line.comment && (matches || !n_.empty()) && (columns || line.separator != ' ')) {
        unclear = &line;
      } else if (columns && !plain.unit) {
        plain.unit = nk_unit_in_prose(fmt::to_string(fmt::join(line.fields, " ")));
        plain.wavelength = columns->wavelength;
      }
    }
    if (header) return *header;
    if (unclear != nullptr || !n_.empty() || !k_.empty()) {
      fail(unclear != nullptr ? *unclear : above.front(),
           "this is neither a row of numbers nor a header that names the wavelength, and n or k");
    }
    if (plain.count < 2 || plain.count > 3) {
      fail(row, "without a header, the columns must be the wavelength, n and perhaps k");
    }
    if (plain.count == 3) plain.k = 2;
    return plain;
  }

  std::string unit_of(const NkColumns& columns, const DelimitedLine& row, double least) {
    if (columns.unit && unit_ && *unit_ != *columns.unit) {
      fail(row,
           fmt::format("the header's unit is {}, but {} was asked for", *columns.unit, *unit_));
    }
    // The "um" of "frequency (1/um)" is no unit of frequency.
    if (!columns.wavelength && (columns.unit ? is_length_unit(*columns.unit) : !unit_)) {
      fail(row, "the header needs a unit: eV, Hz, GHz, THz or 1/cm");
    }
    if (columns.unit) return *columns.unit;
    if (unit_) return *unit_;
    std::string guess = least < 100 ? "um" : "nm";
    if (least < 2e-5 && !columns.site_heading) guess = "m";
    if (!columns.site_heading || guess != "um") {
      note(fmt::format(
          R"(no unit is named, so the wavelengths are taken to be in {}; "nk_unit" can name one)",
          guess));
    }
    return guess;
  }

  std::optional<double> cell(const DelimitedLine& row, std::optional<std::size_t> column) {
    if (!column || row.fields[*column].empty()) return std::nullopt;
    const std::string& text = row.fields[*column];
    const auto value = number_in_cell(text, row.separator);
    if (!value) fail(row, fmt::format("\"{:.40}\" is not a number", text));
    if (const auto mark = text.find_first_of(".,"); mark != std::string::npos) {
      if (decimal_mark_.value_or(text[mark]) != text[mark]) {
        fail(row, fmt::format("\"{}\" has another decimal mark than the numbers before it", text));
      }
      decimal_mark_ = text[mark];
    }
    return value;
  }

  void read_part(const NkColumns& columns, NkLines rows) {
    const std::array first{n_.size(), k_.size()};
    double least = std::numeric_limits<double>::infinity();
    const auto add = [&](const DelimitedLine& row, std::size_t abscissa,
                         std::optional<double> value, std::vector<NkPoint>& points) {
      if (!value) return;
      const double place = cell(row, abscissa).value_or(0);
      if (place <= 0) fail(row, "the wavelength, energy or frequency must be above zero");
      least = std::min(least, place);
      points.push_back({place, *value});
    };
    const std::size_t needed =
        1 + std::max({columns.abscissa, columns.n.value_or(0), columns.k.value_or(0)});
    for (const DelimitedLine& row : rows) {
      if (row.comment) continue;
      if (row.fields.size() < needed || row.width() > columns.count) {
        fail(row, fmt::format("this row has {} columns, not {}", row.width(), columns.count));
      }
      const auto n = cell(row, columns.n);
      if (n.value_or(0) < 0) fail(row, "a negative n cannot be given by a permittivity alone");
      add(row, columns.abscissa, n, n_);
      add(row, columns.k_abscissa.value_or(columns.abscissa), cell(row, columns.k), k_);
    }
    for (const std::string& text : columns.notes) note(text);
    if (columns.k && k_.empty()) note("the column of k is empty, so there is no loss");
    has_other_columns_ = has_other_columns_ || (!columns.k && columns.count > 2);
    const std::string unit = unit_of(columns, rows.front(), least);
    for (const auto& part : {std::span(n_).subspan(first[0]), std::span(k_).subspan(first[1])}) {
      for (NkPoint& point : part) point.wavelength = micrometres_of(point.wavelength, unit);
    }
  }

  std::string name_;
  std::optional<std::string> unit_;
  std::optional<char> decimal_mark_;
  bool has_other_columns_ = false;
  std::vector<NkPoint> n_;
  std::vector<NkPoint> k_;
  std::set<std::string> noted_;
  NkData data_;
};

}  // namespace

NkData parse_nk_table(std::string_view text, const std::string& name,
                      const std::optional<std::string>& unit) {
  return NkTable(name, unit).read(split_delimited(text));
}

}  // namespace yeescope
