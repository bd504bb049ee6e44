#include "formats/gdsii.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/gdsii_tags.h"
#include "scene/file_bytes.h"
#include "yeescope/error.h"

namespace yeescope::gdsii {
namespace {

bool opens_element(int tag) {
  return (tag >= kBoundary && tag <= kText) || tag == kNode || tag == kBox;
}

/// Each record is a length, a tag, a type and then big-endian values.
class Records {
 public:
  Records(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {}

  int next() {
    start_ += record_.size();
    record_ = bytes_.substr(start_, 4);
    if (record_.size() < 4) fail("it is truncated: it ends before its library does");
    const std::size_t length = bits(0, 2);
    const auto tag = static_cast<int>(bits(2, 1));
    if (start_ == 0 && (tag != kHeader || length != 6)) fail("it does not start as GDSII does");
    if (length < 4 || tag > kLastTag) fail("it is corrupt: this is not a record");
    record_ = bytes_.substr(start_, length);
    if (record_.size() < length) fail("it is truncated in the middle of a record");
    return tag;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(name_, fmt::format("byte {}: {}", start_, cause));
  }

  [[nodiscard]] int word(std::size_t n = 0) const { return static_cast<int>(bits(4 + 2 * n, 2)); }
  [[nodiscard]] double integer(std::size_t n = 0) const {
    return static_cast<std::int32_t>(bits(4 + 4 * n, 4));
  }
  // A sign, a power of 16 in excess 64, and a 56-bit fraction.
  [[nodiscard]] double real(std::size_t n = 0) const {
    const auto head = static_cast<int>(bits(4 + 8 * n, 1));
    const double size = std::ldexp(static_cast<double>(bits(5 + 8 * n, 7)), 4 * (head % 128 - 78));
    return head >= 128 ? -size : size;
  }
  [[nodiscard]] std::string text() const {
    return std::string(record_.substr(4, record_.find('\0', 4) - 4));
  }
  void append_points(Points& points) const {
    for (std::size_t n = 0; 4 + 4 * n < record_.size(); n += 2) {
      points.push_back({integer(n), integer(n + 1)});
    }
  }

 private:
  [[nodiscard]] std::uint64_t bits(std::size_t offset, std::size_t count) const {
    if (offset + count > record_.size()) fail("it is corrupt: a record is too short for its kind");
    std::uint64_t value = 0;
    for (const char byte : record_.substr(offset, count)) {
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
  }

  std::string_view bytes_;
  std::string name_;
  std::size_t start_ = 0;
  std::string_view record_;
};

void read_attribute(const Records& records, int tag, Figure& figure, Reference& reference) {
  switch (tag) {
    case kLayer:
      figure.layer.first = records.word();
      break;
    case kDatatype:
    case kBoxType:
      figure.layer.second = records.word();
      break;
    case kWidth:
      figure.width = records.integer();
      break;
    case kEndType:
      figure.end_type = records.word();
      break;
    case kBeginExtension:
      figure.extensions[0] = records.integer();
      break;
    case kEndExtension:
      figure.extensions[1] = records.integer();
      break;
    case kPoints:
      records.append_points(figure.points);
      break;
    case kTarget:
      reference.cell = records.text();
      break;
    case kCounts:
      reference.counts = {records.word(0), records.word(1)};
      break;
    case kFlags:
      reference.mirrored = (records.word() & 0x8000) != 0;
      break;
    case kMagnification:
      reference.magnification = records.real();
      break;
    case kAngle:
      reference.angle = records.real();
      break;
    default:
      if (tag <= kEndCell || opens_element(tag)) {
        records.fail("it is corrupt: an element has no end");
      }
  }
}

void read_element(Records& records, int kind, Cell& cell) {
  Figure figure{.layer = {-1, 0}, .path = kind == kPath};
  Reference reference;
  for (int tag = records.next(); tag != kEndElement; tag = records.next()) {
    const bool places = kind == kSingle || kind == kArray;
    if (places && tag == kFlags && (records.word() & 0x0006) != 0) {
      records.fail("a reference with an absolute angle or magnification is not supported");
    }
    read_attribute(records, tag, figure, reference);
  }
  if (kind == kText || kind == kNode) return;
  const Points& points = figure.points;
  if (points.empty()) records.fail("it is corrupt: an element has no points");
  if (kind != kSingle && kind != kArray) {
    if (figure.layer.first < 0) records.fail("it is corrupt: an element has no layer");
    cell.figures.push_back(std::move(figure));
    return;
  }
  if (reference.cell.empty() || reference.magnification <= 0) {
    records.fail("it is corrupt: a reference has no cell, or no size");
  }
  reference.origin = points[0];
  for (int n = 0; n < 2 && kind == kArray; ++n) {
    if (points.size() != 3 || reference.counts[n] == 0) {
      records.fail("it is corrupt: an array needs three points, and some columns and rows");
    }
    for (int a = 0; a < 2; ++a) {
      reference.steps[n][a] = (points[n + 1][a] - points[0][a]) / reference.counts[n];
    }
  }
  cell.references.push_back(std::move(reference));
}

void read_cell(Records& records, Library& library) {
  if (records.next() != kCellName) records.fail("it is corrupt: a cell has no name");
  const auto [entry, is_new] = library.cells.try_emplace(records.text());
  if (!is_new) records.fail(fmt::format("there are two cells named {:?}", entry->first));
  for (int tag = records.next(); tag != kEndCell; tag = records.next()) {
    if (tag < kEndCell) records.fail("it is corrupt: a cell has no end");
    if (tag == kPoints) records.fail("it is corrupt: there are points outside any element");
    if (opens_element(tag)) read_element(records, tag, entry->second);
  }
}

}  // namespace

Library read(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file, kMaxBytes);
  Library library;
  library.name = file.string();
  Records records(bytes, library.name);
  for (int tag = records.next(); tag != kEndLibrary; tag = records.next()) {
    if (tag == kUnits) {
      library.database_unit = records.real(1);
      library.user_unit = records.real(1) / records.real(0);
    }
    if (opens_element(tag)) records.fail("it is corrupt: an element lies outside any cell");
    if (tag == kBeginCell) read_cell(records, library);
  }
  if (library.database_unit <= 0 || library.user_unit <= 0 || !std::isfinite(library.user_unit)) {
    throw InputError(library.name, "it is corrupt: it states no usable units");
  }
  // KLayout keeps its own notes in a cell that refers to the real ones.
  library.cells.erase("$$$CONTEXT_INFO$$$");
  if (library.cells.empty()) throw InputError(library.name, "it has no cells");
  check_hierarchy(library);
  return library;
}

}  // namespace yeescope::gdsii
