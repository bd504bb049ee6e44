#include <map>

#include "compare/tally.h"

namespace yeescope {
namespace {

using RowPlaces = std::vector<std::optional<Between>>;

/// The columns that tell a table's rows apart.
struct RowKeys {
  explicit RowKeys(const Table& table) : count(key_count(table)) {
    const std::span<const Column> found = std::span(table.columns).subspan(count);
    of_resonances = count > table.swept && !found.empty() && found.front().name == "q";
    for (std::size_t n = 0; n < count; ++n) {
      const std::string& name = table.columns[n].name;
      if (n >= table.swept && (name == "time" || name == "distance" || of_resonances)) {
        along = name;
      } else {
        exact.push_back(name);
      }
    }
  }

  std::size_t count;
  bool of_resonances = false;
  std::vector<std::string> exact;
  std::string along;  ///< It rises among the rows that agree in the others. There may be none.
};

struct KeyOrder {
  bool operator()(const std::vector<double>& a, const std::vector<double>& b) const {
    return std::ranges::lexicographical_compare(
        a, b, [](double x, double y) { return x < y && !coincide(x, y); });
  }
};

struct RowGroup {
  std::vector<std::size_t> rows;
  std::vector<double> along;
};

std::map<std::vector<double>, RowGroup, KeyOrder> groups_of(const Table& table,
                                                            const RowKeys& keys) {
  std::map<std::vector<double>, RowGroup, KeyOrder> groups;
  std::vector<double> key(keys.exact.size());
  for (std::size_t row = 0; row < table.columns.at(0).values.size(); ++row) {
    for (std::size_t n = 0; n < key.size(); ++n) key[n] = table[keys.exact[n]][row];
    RowGroup& group = groups[key];
    group.rows.push_back(row);
    if (!keys.along.empty()) group.along.push_back(table[keys.along][row]);
  }
  return groups;
}

std::size_t nearest_to(double value, const std::vector<double>& values) {
  const auto distance = [&](double other) { return std::abs(other - value); };
  return static_cast<std::size_t>(std::ranges::min_element(values, {}, distance) - values.begin());
}

// Two resonances are the same one if each is the other's nearest.
std::optional<Between> counterpart(const RowGroup& own, std::size_t n, const RowGroup& other,
                                   bool resonances) {
  if (own.along.empty()) {
    return own.rows.size() == other.rows.size() ? std::optional(Between{n, n}) : std::nullopt;
  }
  if (!resonances) return place_in(other.along, own.along[n]);
  const std::size_t nearest = nearest_to(own.along[n], other.along);
  if (nearest_to(other.along[nearest], own.along) != n) return std::nullopt;
  return Between{nearest, nearest};
}

RowPlaces match_rows(const Table& first, const Table& second, const RowKeys& keys) {
  RowPlaces places(first.columns.at(0).values.size());
  const auto others = groups_of(second, keys);
  for (const auto& [key, own] : groups_of(first, keys)) {
    const auto other = others.find(key);
    for (std::size_t n = 0; other != others.end() && n < own.rows.size(); ++n) {
      const std::vector<std::size_t>& rows = other->second.rows;
      if (const auto place = counterpart(own, n, other->second, keys.of_resonances)) {
        places[own.rows[n]] = Between{rows[place->low], rows[place->high], place->fraction};
      }
    }
  }
  return places;
}

// A resonance's frequency is both its key and something that was found.
std::vector<Measure> measured_in(const Table& table, const RowKeys& keys) {
  return measures_of(std::span(table.columns).subspan(keys.count - (keys.of_resonances ? 1 : 0)));
}

std::vector<std::complex<double>> values_in(const Table& table, const Measure& measure) {
  std::vector<std::complex<double>> values(table[measure.real].begin(), table[measure.real].end());
  if (measure.imaginary.empty()) return values;
  const std::vector<double>& imaginary = table[measure.imaginary];
  for (std::size_t row = 0; row < values.size(); ++row) values[row].imag(imaginary[row]);
  return values;
}

}  // namespace

void compare_tables(const Table& first, const Table& second, Comparison& comparison) {
  const RowKeys keys(first);
  if (const RowKeys others(second); keys.exact != others.exact || keys.along != others.along) {
    comparison.left_out.push_back(first.name + ": its rows are of different kinds");
    return;
  }
  const RowPlaces places = match_rows(first, second, keys);
  if (std::ranges::none_of(places, [](const auto& place) { return place.has_value(); })) {
    comparison.left_out.push_back(first.name + ": no row of one is in the other");
    return;
  }
  const std::vector<Measure> measures = measured_in(first, keys);
  const std::array names{names_in(measures), names_in(measured_in(second, keys))};
  pair_up(names, first.name + " ", comparison, [&](const std::string& name) {
    const Measure& measure = *std::ranges::find(measures, name, &Measure::name);
    const std::vector<std::complex<double>> own = values_in(first, measure);
    const std::vector<std::complex<double>> other = values_in(second, measure);
    Tally tally;
    for (std::size_t row = 0; row < own.size(); ++row) {
      const std::optional<Between>& at = places[row];
      tally.add(own[row], at ? std::optional(at->value_in(other)) : std::nullopt);
    }
    tally.enter(first.name, measure, comparison);
  });
}

}  // namespace yeescope
