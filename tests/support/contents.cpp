#include "support/contents.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace yeescope::test {

Contents contents_of(const Result& result) {
  Contents contents;
  for (const std::string& name : result.table_names()) {
    for (Column& column : result.table(name).columns) {
      contents[name + "." + column.name] = std::move(column.values);
    }
  }
  for (const ArrayInfo& array : result.arrays()) {
    for (const DatasetInfo& dataset : array.datasets) {
      for (std::size_t frame = 0; frame < array.frames.values.size(); ++frame) {
        const std::string name = array.name + "." + dataset.name + "." + std::to_string(frame);
        Volume volume =
            result.read(array.name, dataset.name, {.frame = frame, .memory_limit = 1 << 30});
        contents[name] = std::move(volume.values);
        contents[name + ".x"] = std::move(volume.coordinates[0]);
      }
    }
  }
  return contents;
}

testing::AssertionResult same_bits(const Contents& a, const Contents& b) {
  if (a.size() != b.size()) return testing::AssertionFailure() << "they hold different things";
  for (const auto& [name, values] : a) {
    const std::vector<double>& others = b.at(name);
    if (values.size() != others.size()) {
      return testing::AssertionFailure() << name << " differs in size";
    }
    for (std::size_t n = 0; n < values.size(); ++n) {
      if (std::isfinite(values[n]) &&
          std::bit_cast<std::uint64_t>(values[n]) == std::bit_cast<std::uint64_t>(others[n])) {
        continue;
      }
      return testing::AssertionFailure()
             << name << "[" << n << "]: " << values[n] << " and " << others[n];
    }
  }
  return testing::AssertionSuccess();
}

double relative_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  double difference = 0;
  for (std::size_t n = 0; n < a.size(); ++n) {
    if (std::isnan(a[n] - b.at(n))) return INFINITY;
    largest = std::max(largest, std::abs(a[n]));
    difference = std::max(difference, std::abs(a[n] - b[n]));
  }
  return difference == 0 ? 0 : difference / largest;
}

}  // namespace yeescope::test
