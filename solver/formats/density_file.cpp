#include "formats/density_file.h"

#include <fmt/format.h>

#include "formats/delimited.h"
#include "yeescope/error.h"

namespace yeescope {

std::vector<double> read_density(const std::filesystem::path& file, const PixelCounts& pixels) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 28;
  const std::vector<DelimitedLine> lines = read_rows(file, kMostBytes);
  const auto across = static_cast<std::size_t>(pixels[1] * pixels[2]);
  const bool is_column = lines.size() == pixels[0] * across;
  if (!is_column && std::ssize(lines) != pixels[0]) {
    throw InputError(file.string(), fmt::format("it has {} lines, and the design {} pixels along x",
                                                lines.size(), pixels[0]));
  }
  return numbers_in_rows(lines, is_column ? 1 : across, file, std::array{0.0, 1.0});
}

std::string density_text(std::span<const double> values, const PixelCounts& pixels) {
  const std::int64_t across = pixels[1] * pixels[2];
  std::string text;
  for (std::int64_t i = 0; i < pixels[0]; ++i) {
    text += fmt::format("{}\n", fmt::join(values.subspan(i * across, across), ","));
  }
  return text;
}

}  // namespace yeescope
