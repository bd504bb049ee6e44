#include "formats/point_file.h"

#include "formats/delimited.h"

namespace yeescope {

std::vector<Vec3> read_points(const std::filesystem::path& file) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  std::vector<DelimitedLine> lines = read_rows(file, kMostBytes);
  if (!lines.empty() && !lines[0].number_in(0)) lines.erase(lines.begin());
  const std::vector<double> values = numbers_in_rows(lines, 3, file);
  std::vector<Vec3> points(lines.size());
  for (std::size_t n = 0; n < values.size(); ++n) points[n / 3][n % 3] = values[n];
  return points;
}

}  // namespace yeescope
