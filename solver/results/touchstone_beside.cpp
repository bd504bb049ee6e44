#include <algorithm>
#include <map>
#include <set>

#include "analysis/row_writer.h"
#include "formats/touchstone.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"
#include "yeescope/touchstone.h"

namespace yeescope {

Table touchstone_beside(const Result& result, const std::filesystem::path& file) {
  const Table ports = result.table(std::string(kPortsTable));
  const std::vector<double>& frequencies = ports["frequency"];
  std::vector<double> numbers;
  std::map<double, std::map<double, double>> references;  // by port and frequency
  for (std::size_t row = 0; row < frequencies.size(); ++row) {
    if (!references.contains(ports["port"][row])) numbers.push_back(ports["port"][row]);
    references[ports["port"][row]][frequencies[row]] = ports["reference_re"][row];
  }
  const TouchstoneData data = read_touchstone(file);
  const std::size_t shared = std::min<std::size_t>(numbers.size(), data.ports);
  const auto [low, high] = std::ranges::minmax(frequencies);
  const std::set<double> excited(ports["in"].begin(), ports["in"].end());
  RowWriter rows;
  for (const TouchstoneData::Point& point : data.points) {
    constexpr double kRounding = 1e-9;
    if (point.frequency < low * (1 - kRounding) || point.frequency > high * (1 + kRounding)) {
      continue;
    }
    std::vector<double> wanted(data.ports);
    for (std::size_t port = 0; port < wanted.size(); ++port) {
      wanted[port] =
          port < shared
              ? references[numbers[port]].lower_bound(std::min(point.frequency, high))->second
              : point.reference[port].real();
    }
    const SMatrix s = renormalised(point.s, point.reference, wanted);
    for (std::size_t in = 0; in < shared; ++in) {
      if (!excited.contains(numbers[in])) continue;
      for (std::size_t out = 0; out < shared; ++out) {
        rows.row().put("frequency", "Hz", point.frequency).put("out", "1", numbers[out]);
        rows.put("in", "1", numbers[in]).put_phasor("", "1", s[out * data.ports + in]);
      }
    }
  }
  Table table{std::string(kScatteringTable), rows.take()};
  if (table.columns.empty()) {
    throw InputError(file.string(), "it has none of the result's entries within its band");
  }
  return table;
}

}  // namespace yeescope
