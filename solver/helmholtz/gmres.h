#pragma once

#include <complex>
#include <functional>
#include <vector>

namespace yeescope::helmholtz {

using Complex = std::complex<double>;
using Values = std::vector<Complex>;

struct GmresOptions {
  double tolerance = 0;
  std::int64_t most_iterations = 0;
  int restart = 0;
  int threads = 1;
  /// Given the relative residual after each iteration. Returning false ends the solve.
  std::function<bool(double residual)> on_iteration{};
};

struct GmresSolution {
  Values x;
  std::int64_t iterations = 0;
  double residual = 1;
  bool stopped = false;
};

/// Its bits do not depend on the number of threads.
GmresSolution gmres(const std::function<Values(const Values&)>& apply, const Values& right_side,
                    const GmresOptions& options);

}  // namespace yeescope::helmholtz
