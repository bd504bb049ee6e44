#include "formats/gdsii_writer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "formats/gdsii_tags.h"

namespace yeescope::gdsii {
namespace {

class RecordWriter {
 public:
  void mark(Tag tag) { begin(tag, 0, 0); }
  void words(Tag tag, const std::vector<std::int64_t>& values) { numbers(tag, 2, 2, values); }
  void integers(Tag tag, const std::vector<std::int64_t>& values) { numbers(tag, 3, 4, values); }

  // A positive real is a fraction of 56 bits, behind its power of 16 plus 64.
  void reals(Tag tag, const std::vector<double>& values) {
    std::vector<std::int64_t> bits;
    for (const double value : values) {
      const auto power = static_cast<int>(std::floor(std::ilogb(value) / 4.0)) + 1;
      bits.push_back(std::int64_t{power + 64} << 56 |
                     std::llround(std::ldexp(value, 56 - 4 * power)));
    }
    numbers(tag, 5, 8, bits);
  }

  void text(Tag tag, std::string value) {
    value.resize(value.size() + value.size() % 2);
    begin(tag, 6, value.size());
    bytes += value;
  }

  std::string bytes;

 private:
  void put(std::int64_t value, int size) {
    while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
  }
  void begin(Tag tag, int type, std::size_t size) {
    put(static_cast<std::int64_t>(size) + 4, 2);
    put(tag << 8 | type, 2);
  }
  void numbers(Tag tag, int type, int size, const std::vector<std::int64_t>& values) {
    begin(tag, type, size * values.size());
    for (const std::int64_t value : values) put(value, size);
  }
};

double grid_for(std::span<const Rectangle> rectangles) {
  double finest = 1;
  double farthest = 0;
  for (const auto& [layer, low, high] : rectangles) {
    finest = std::min({finest, high[0] - low[0], high[1] - low[1]});
    farthest = std::max({farthest, -low[0], -low[1], high[0], high[1]});
  }
  const double resolving = std::min(-9.0, std::floor(std::log10(finest / 5)));
  return std::pow(10, std::max(resolving, std::ceil(std::log10(farthest / 2e9))));
}

}  // namespace

std::string file_of(const std::string& cell, std::span<const Rectangle> rectangles) {
  constexpr int kRelease = 600;
  const std::vector<std::int64_t> dates{1970, 1, 1, 0, 0, 0, 1970, 1, 1, 0, 0, 0};
  const double grid = grid_for(rectangles);
  RecordWriter out;
  out.words(kHeader, {kRelease});
  out.words(kBeginLibrary, dates);
  out.text(kLibraryName, "yeescope");
  out.reals(kUnits, {1e-3, grid});
  out.words(kBeginCell, dates);
  out.text(kCellName, cell);
  for (const auto& [layer, low, high] : rectangles) {
    const std::int64_t left = std::llround(low[0] / grid);
    const std::int64_t right = std::llround(high[0] / grid);
    const std::int64_t bottom = std::llround(low[1] / grid);
    const std::int64_t top = std::llround(high[1] / grid);
    out.mark(kBoundary);
    out.words(kLayer, {layer});
    out.words(kDatatype, {0});
    out.integers(kPoints, {left, bottom, right, bottom, right, top, left, top, left, bottom});
    out.mark(kEndElement);
  }
  out.mark(kEndCell);
  out.mark(kEndLibrary);
  return std::move(out.bytes);
}

}  // namespace yeescope::gdsii
