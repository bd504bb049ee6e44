#include "formats/stl.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "formats/text.h"
#include "scene/file_bytes.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr std::size_t kStlHeaderBytes = 84;
constexpr std::size_t kStlRecordBytes = 50;

void check_triangle_count(std::size_t count, const std::string& name) {
  if (count <= kMaxStlTriangles) return;
  throw InputError(name,
                   fmt::format("it has more than the limit of {} triangles", kMaxStlTriangles));
}

std::vector<Triangle> read_binary_stl(std::string_view bytes, const std::string& name) {
  if (bytes.size() < kStlHeaderBytes) {
    throw InputError(name, R"(it is too short for binary STL, and does not start with "solid")");
  }
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[kStlHeaderBytes - sizeof count], sizeof count);
  const std::size_t held = (bytes.size() - kStlHeaderBytes) / kStlRecordBytes;
  if (held != count) {
    throw InputError(name, fmt::format("it is {}, or is neither binary STL nor UTF-8 text: "
                                       "its header promises {} triangles, and it holds {}",
                                       held < count ? "truncated" : "corrupt", count, held));
  }
  check_triangle_count(count, name);
  std::vector<Triangle> triangles(count);
  for (std::size_t n = 0; n < count; ++n) {
    std::array<float, 12> values{};  // a normal, then the corners
    std::memcpy(values.data(), &bytes[kStlHeaderBytes + n * kStlRecordBytes], sizeof values);
    for (int v = 0; v < 9; ++v) {
      if (!std::isfinite(values[3 + v])) {
        throw InputError(name, fmt::format("triangle {} has a corner that is not finite", n + 1));
      }
      triangles[n][v / 3][v % 3] = values[3 + v];
    }
  }
  return triangles;
}

class StlText {
 public:
  StlText(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
    next();
  }

  [[nodiscard]] bool at(std::string_view keyword) const {
    return std::ranges::equal(word_, keyword, [](char a, char b) { return (a | ' ') == b; });
  }

  std::vector<Triangle> triangles() {
    std::vector<Triangle> triangles;
    while (!word_.empty()) {
      skip_title("solid");
      while (at("facet")) {
        triangles.push_back(facet());
        check_triangle_count(triangles.size(), name_);
      }
      skip_title("endsolid");
    }
    return triangles;
  }

 private:
  void next() {
    const auto blank = [&] { return static_cast<unsigned char>(text_[end_]) <= ' '; };
    while (end_ < text_.size() && blank()) ++end_;
    const std::size_t begin = end_;
    while (end_ < text_.size() && !blank()) ++end_;
    word_ = text_.substr(begin, end_ - begin);
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    const std::string_view before = text_.substr(0, end_);
    const auto line = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError(
        name_,
        end_ == text_.size()
            ? fmt::format("line {}: it is truncated: expected {}", line + 1, wanted)
            : fmt::format("line {}: expected {}, not {:?}", line + 1, wanted, word_.substr(0, 24)));
  }

  void expect(std::string_view keyword) {
    if (!at(keyword)) fail(fmt::format("\"{}\"", keyword));
    next();
  }

  // A solid's name runs to the end of its line.
  void skip_title(std::string_view keyword) {
    if (at(keyword)) end_ = std::min(text_.size(), text_.find_first_of("\r\n", end_));
    expect(keyword);
  }

  double number() {
    const double value = text::number_of(word_).value_or(HUGE_VAL);
    if (!std::isfinite(static_cast<float>(value))) fail("a finite number");
    next();
    return value;
  }

  Triangle facet() {
    for (int skipped = 0; skipped < 5 && !at("outer"); ++skipped) next();
    expect("outer");
    expect("loop");
    Triangle triangle;
    for (Vec3& corner : triangle) {
      expect("vertex");
      for (double& value : corner) value = number();
    }
    expect("endloop");
    expect("endfacet");
    return triangle;
  }

  std::string_view text_;
  std::string name_;
  std::size_t end_ = 0;
  std::string_view word_;
};

}  // namespace

std::vector<Triangle> read_stl(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file, kMaxStlBytes);
  StlText text(bytes, file.string());
  // A binary header may start with "solid" too, but its count has a zero byte, and text has none.
  const bool is_text = text.at("solid") && bytes.find('\0') >= kStlHeaderBytes;
  auto triangles = is_text ? text.triangles() : read_binary_stl(bytes, file.string());
  if (triangles.empty()) throw InputError(file.string(), "it has no triangles");
  return triangles;
}

}  // namespace yeescope
