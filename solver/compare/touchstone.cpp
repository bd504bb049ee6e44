#include "yeescope/touchstone.h"

#include <fmt/format.h>

#include <map>

#include "compare/tally.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

struct Trace {
  std::vector<double> frequencies;
  std::vector<std::complex<double>> values;
};

/// By the numbers of the ports out and in.
std::map<std::array<double, 2>, Trace> traces_of(const Table& table) {
  std::map<std::array<double, 2>, Trace> traces;
  for (std::size_t row = 0; row < table["frequency"].size(); ++row) {
    Trace& trace = traces[{table["out"][row], table["in"][row]}];
    trace.frequencies.push_back(table["frequency"][row]);
    trace.values.emplace_back(table["re"][row], table["im"][row]);
  }
  return traces;
}

}  // namespace

Comparison compare_with_touchstone(const Result& result, const std::filesystem::path& file) {
  const Table table = result.table(std::string(kScatteringTable));
  if (table.swept > 0) {
    throw InputError(file.string(), "a sweep has many S-matrices; name one of its runs");
  }
  auto solved = traces_of(table);
  Comparison comparison;
  for (const auto& [ports, given] : traces_of(touchstone_beside(result, file))) {
    const Trace& own = solved[ports];
    Tally whole;
    Tally size;
    for (std::size_t n = 0; n < given.values.size(); ++n) {
      const std::optional<Between> at = place_in(own.frequencies, given.frequencies[n]);
      if (!at) continue;
      const std::complex<double> value = at->value_in(own.values);
      whole.add(value, given.values[n]);
      size.add(std::abs(value), std::abs(given.values[n]));
    }
    const std::string name = fmt::format("S({})", fmt::join(ports, ","));
    whole.enter(table.name, {name, "1", ""}, comparison);
    size.enter(table.name, {"|" + name + "|", "1", ""}, comparison);
  }
  return comparison;
}

}  // namespace yeescope
