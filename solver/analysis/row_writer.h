#pragma once

#include <complex>
#include <string>
#include <vector>

#include "yeescope/result.h"

namespace yeescope {

/// Fills a table row by row. The first row names the columns.
class RowWriter {
 public:
  RowWriter& row() {
    next_ = 0;
    return *this;
  }
  RowWriter& put(const std::string& name, const std::string& unit, double value) {
    if (next_ == columns_.size()) columns_.push_back({name, unit});
    columns_[next_++].values.push_back(value);
    return *this;
  }
  /// As `re` and `im`, after the name if there is one.
  RowWriter& put_phasor(const std::string& name, const std::string& unit,
                        std::complex<double> value) {
    const std::string stem = name.empty() ? "" : name + "_";
    return put(stem + "re", unit, value.real()).put(stem + "im", unit, value.imag());
  }

  [[nodiscard]] std::vector<Column> take() { return std::move(columns_); }

 private:
  std::vector<Column> columns_;
  std::size_t next_ = 0;
};

}  // namespace yeescope
