#include "yeescope/columns.h"

#include <algorithm>

namespace yeescope {

bool is_counter(const std::string& key) {
  static constexpr std::array kCounters{"mode", "port", "out", "in", "m", "n"};
  return std::ranges::count(kCounters, key) > 0;
}

std::size_t key_count(const Table& table) {
  static constexpr std::array kAbscissas{"frequency", "time", "distance", "theta", "phi"};
  std::size_t count = table.swept;
  for (; count < table.columns.size(); ++count) {
    const std::string& name = table.columns[count].name;
    if (!is_counter(name) && std::ranges::count(kAbscissas, name) == 0) break;
  }
  return count;
}

std::vector<Measure> measures_of(std::span<const Column> columns) {
  const auto has = [&](const std::string& name) {
    return std::ranges::count(columns, name, &Column::name) > 0;
  };
  const auto partner = [&](const std::string& name, const std::string& from, const char* to) {
    if (name != from && !name.ends_with("_" + from)) return std::string();
    const std::string other = name.substr(0, name.size() - 2) + to;
    return has(other) ? other : std::string();
  };
  std::vector<Measure> measures;
  for (const Column& column : columns) {
    const std::string& name = column.name;
    const bool restates = (name == "magnitude" || name == "db" || name == "phase") && has("re");
    if (restates || !partner(name, "im", "re").empty()) continue;
    Measure& measure =
        measures.emplace_back(Measure{name, column.unit, name, partner(name, "re", "im")});
    if (measure.imaginary.empty()) continue;
    measure.name = name == "re" ? "value" : name.substr(0, name.size() - 3);
    // A real column may have the pair's stem for its name, as `forward` has.
    if (has(measure.name)) measure.name += " amplitude";
  }
  return measures;
}

}  // namespace yeescope
