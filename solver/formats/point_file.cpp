#include "formats/point_file.h"

#include <fmt/format.h>

#include "formats/delimited.h"
#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope {

std::vector<Vec3> read_points(const std::filesystem::path& file) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  std::vector<DelimitedLine> lines = split_delimited(text::read(file, kMostBytes));
  std::erase_if(lines, [](const DelimitedLine& line) { return line.comment; });
  if (!lines.empty() && !lines[0].number_in(0)) lines.erase(lines.begin());
  std::vector<Vec3> points;
  for (const DelimitedLine& line : lines) {
    const auto refuse = [&](const std::string& cause) {
      return InputError(fmt::format("{}:{}", file.string(), line.number), cause);
    };
    if (line.width() != 3) throw refuse(fmt::format("expected 3 values, found {}", line.width()));
    Vec3& point = points.emplace_back();
    for (std::size_t a = 0; a < 3; ++a) {
      const std::optional<double> value = line.number_in(a);
      if (!value) throw refuse(text::shown(line.fields[a]) + " is not a number");
      point[a] = *value;
    }
  }
  return points;
}

}  // namespace yeescope
