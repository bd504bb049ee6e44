#pragma once

#include "yeescope/result.h"

namespace yeescope {

/// How one column or dataset, or a complex pair of them, differs between two results.
struct Difference {
  std::string item;  ///< The table or array.
  std::string quantity;
  std::string unit;
  std::int64_t values = 0;    ///< The first result's finite ones.
  std::int64_t compared = 0;  ///< Those of them for which the second has one too.
  double largest = 0;         ///< Of |second − first|.
  double relative = 0;        ///< ‖second − first‖ over the greater of their 2-norms.
};

struct Comparison {
  std::vector<Difference> differences{};
  std::vector<std::string> left_out{};  ///< What could not be compared, and why.
};

/// Rows and frames are matched by their frequencies and indices. The second result is interpolated
/// linearly to the first's points, and to its tables' times. Throws `InputError`.
Comparison compare(const Result& first, const Result& second);

/// Each entry of a result's S-matrix, and its magnitude, against a Touchstone file as
/// `touchstone_beside` reads it. The result is interpolated linearly to the file's frequencies.
Comparison compare_with_touchstone(const Result& result, const std::filesystem::path& file);

}  // namespace yeescope
