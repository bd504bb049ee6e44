#include "formats/density_file.h"

#include <fmt/format.h>

#include "formats/delimited.h"
#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope {

std::vector<double> read_density(const std::filesystem::path& file, const PixelCounts& pixels) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 28;
  std::vector<DelimitedLine> lines = split_delimited(text::read(file, kMostBytes));
  std::erase_if(lines, [](const DelimitedLine& line) { return line.comment; });
  const auto across = static_cast<std::size_t>(pixels[1] * pixels[2]);
  const bool is_column = lines.size() == pixels[0] * across;
  if (!is_column && std::ssize(lines) != pixels[0]) {
    throw InputError(file.string(), fmt::format("it has {} lines, and the design {} pixels along x",
                                                lines.size(), pixels[0]));
  }
  std::vector<double> values;
  values.reserve(pixels[0] * across);
  for (const DelimitedLine& line : lines) {
    const auto refuse = [&](const std::string& cause) {
      return InputError(fmt::format("{}:{}", file.string(), line.number), cause);
    };
    const std::size_t width = is_column ? 1 : across;
    if (line.width() != width) {
      throw refuse(fmt::format("expected {} values, found {}", width, line.width()));
    }
    for (std::size_t n = 0; n < width; ++n) {
      const double value = line.number_in(n).value_or(-1);
      if (value < 0 || value > 1) {
        throw refuse(text::shown(line.fields[n]) + " is not a number from 0 to 1");
      }
      values.push_back(value);
    }
  }
  return values;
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
