#include "compare/tally.h"

#include <cmath>

namespace yeescope {

bool coincide(double a, double b) {
  return std::abs(a - b) <= 1e-9 * std::max(std::abs(a), std::abs(b));
}

std::optional<Between> place_in(std::span<const double> rising, double value) {
  if (rising.empty()) return std::nullopt;
  const double slack = 1e-9 * std::max(std::abs(rising.front()), std::abs(rising.back()));
  const auto high =
      static_cast<std::size_t>(std::ranges::lower_bound(rising, value - slack) - rising.begin());
  if (high == rising.size()) return std::nullopt;
  if (rising[high] <= value + slack) return Between{high, high};
  if (high == 0) return std::nullopt;
  return Between{high - 1, high, (value - rising[high - 1]) / (rising[high] - rising[high - 1])};
}

void Tally::add(std::complex<double> first, std::optional<std::complex<double>> second) {
  if (!std::isfinite(std::norm(first))) return;
  ++values_;
  if (!second || !std::isfinite(std::norm(*second))) return;
  ++compared_;
  largest_ = std::max(largest_, std::norm(*second - first));
  squares_ = {squares_[0] + std::norm(first), squares_[1] + std::norm(*second),
              squares_[2] + std::norm(*second - first)};
}

void Tally::enter(const std::string& item, const Measure& measure, Comparison& comparison) const {
  if (compared_ == 0) {
    comparison.left_out.push_back(item + " " + measure.name +
                                  ": they have no finite value at the same place");
    return;
  }
  const double ratio = squares_[2] == 0 ? 0 : squares_[2] / std::max(squares_[0], squares_[1]);
  comparison.differences.push_back({item, measure.name, measure.unit, values_, compared_,
                                    std::sqrt(largest_), std::sqrt(ratio)});
}

}  // namespace yeescope
