#include "formats/delimited.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr std::string_view kPadding = " \t";

// A spreadsheet's errors, such as #DIV/0! and #N/A, start like a comment and are not one.
bool is_comment(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  const bool failed =
      word == "#N/A" || (word.size() > 4 && (word.back() == '!' || word.back() == '?'));
  return line.find_first_of("#%!") == 0 && !failed;
}

// A comma comes late, since it may be a decimal mark where something else separates.
char separator_of(std::string_view line) {
  std::string unquoted;
  bool quoted = false;
  for (const char letter : text::trimmed(line, kPadding)) {
    quoted = quoted != (letter == '"');
    if (!quoted) unquoted += letter;
  }
  for (const char separator : {';', '\t', ','}) {
    if (unquoted.find(separator) != std::string::npos) return separator;
  }
  return ' ';
}

std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      if (separator != ' ' || !fields.back().empty()) fields.emplace_back();
    } else if (separator == ' ' && fields.size() > 1 && fields.back().empty() &&
               (letter == '(' || letter == '[')) {
      fields.pop_back();  // a unit belongs to the heading before it
      fields.back() += letter;
    } else {
      fields.back() += letter;
    }
  }
  for (std::string& field : fields) field = std::string(text::trimmed(field, kPadding));
  return fields;
}

}  // namespace

std::size_t DelimitedLine::width() const {
  return fields.rend() -
         std::ranges::find_if_not(fields.rbegin(), fields.rend(),
                                  [](const std::string& field) { return field.empty(); });
}

std::optional<double> DelimitedLine::number_in(std::size_t field) const {
  std::string word = fields[field];
  std::ranges::replace(word, ',', '.');
  return text::number_of(word);
}

std::vector<DelimitedLine> split_delimited(std::string_view text) {
  std::vector<DelimitedLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text::take_line(text);
    const bool comment = is_comment(text::trimmed(line, kPadding));
    line = comment ? text::trimmed(line, "#%! \t") : line.substr(0, line.find(" #"));
    const char separator = separator_of(line);
    if (separator != '\t') line = text::trimmed(line, kPadding);
    DelimitedLine split{number, comment, separator, fields_of(line, separator)};
    if (split.width() > 0) lines.push_back(std::move(split));
  }
  return lines;
}

std::vector<DelimitedLine> read_rows(const std::filesystem::path& file, std::size_t most_bytes) {
  std::vector<DelimitedLine> lines = split_delimited(text::read(file, most_bytes));
  std::erase_if(lines, [](const DelimitedLine& line) { return line.comment; });
  return lines;
}

std::vector<double> numbers_in_rows(std::span<const DelimitedLine> rows, std::size_t width,
                                    const std::filesystem::path& file,
                                    const std::optional<std::array<double, 2>>& bounds) {
  const auto [least, most] = bounds.value_or(std::array{-HUGE_VAL, HUGE_VAL});
  const std::string range = bounds ? fmt::format(" from {} to {}", least, most) : "";
  std::vector<double> values;
  for (const DelimitedLine& row : rows) {
    const auto refuse = [&](const std::string& cause) {
      return InputError(fmt::format("{}:{}", file.string(), row.number), cause);
    };
    if (row.width() != width) {
      throw refuse(fmt::format("expected {} values, found {}", width, row.width()));
    }
    for (std::size_t n = 0; n < width; ++n) {
      const std::optional<double> value = row.number_in(n);
      if (!value || *value < least || *value > most) {
        throw refuse(text::shown(row.fields[n]) + " is not a number" + range);
      }
      values.push_back(*value);
    }
  }
  return values;
}

}  // namespace yeescope
