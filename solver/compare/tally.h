// What the comparisons of tables and of arrays share.
#pragma once

#include <algorithm>
#include <complex>
#include <optional>
#include <span>

#include "results/find_named.h"
#include "yeescope/columns.h"
#include "yeescope/compare.h"

namespace yeescope {

/// Whether two frequencies, coordinates or the like are one, but for rounding.
bool coincide(double a, double b);

/// A place between two entries of a list.
struct Between {
  std::size_t low = 0;
  std::size_t high = 0;
  double fraction = 0;

  [[nodiscard]] std::complex<double> value_in(std::span<const std::complex<double>> list) const {
    return list[low] + fraction * (list[high] - list[low]);
  }
};
/// None if the value lies beyond the list. On an entry, it has that one alone.
std::optional<Between> place_in(std::span<const double> rising, double value);

class Tally {
 public:
  void add(std::complex<double> first, std::optional<std::complex<double>> second);
  void enter(const std::string& item, const Measure& measure, Comparison& comparison) const;

 private:
  std::int64_t values_ = 0;
  std::int64_t compared_ = 0;
  double largest_ = 0;
  std::array<double, 3> squares_{};  // of the first, the second and their difference
};

void compare_tables(const Table& first, const Table& second, Comparison& comparison);
void compare_arrays(const Result& first, const Result& second, const std::string& name,
                    Comparison& comparison);

/// Calls `both` for each name that is in both lists, and leaves out the others.
template <class Both>
void pair_up(const std::array<std::vector<std::string>, 2>& names, const std::string& prefix,
             Comparison& comparison, const Both& both) {
  for (const int side : {0, 1}) {
    for (const std::string& name : names[side]) {
      if (std::ranges::count(names[1 - side], name) == 0) {
        comparison.left_out.push_back(prefix + name + ": only the " +
                                      (side == 0 ? "first" : "second") + " has it");
      } else if (side == 0) {
        both(name);
      }
    }
  }
}

}  // namespace yeescope
