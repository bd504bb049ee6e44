// Plans and runs in words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "yeescope/yeescope.h"

namespace yeescope::cli {

inline double whole_seconds(const Summary& run) {
  return run.setup_seconds + run.stepping_seconds + run.output_seconds;
}

std::string describe_plan(const Plan& plan);
std::string show_duration(double seconds);
std::string show_rate(double cells_per_second);
/// Writes to standard error. A terminal that has gone, or a log on a full disk, must not end a run.
void tell(std::string_view text);
void print_warnings(const std::vector<std::string>& warnings, std::size_t first = 0);

/// Keeps one line of standard error up to date on a terminal, and adds a line now and then to a
/// log.
class ProgressLine {
 public:
  ProgressLine();
  void show(const Progress& progress);
  void clear();

  bool iterates = false;  ///< Whether its steps are iterations of GMRES.

 private:
  bool terminal_;
  bool drawn_ = false;
  double next_seconds_ = 0;
};

}  // namespace yeescope::cli
