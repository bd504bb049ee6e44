#include "formats/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scene/file_bytes.h"

namespace yeescope::text {

std::string read(const std::filesystem::path& file, std::size_t most_bytes) {
  std::string bytes = read_bytes(file, most_bytes);
  check_is_text(bytes, file.string());
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::string_view take_line(std::string_view& rest) {
  const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest.begin(), end);
  rest.remove_prefix(line.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  return line;
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  const auto first = text.find_first_not_of(padding);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(padding) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<double> take_number(std::string_view& rest) {
  const std::string_view digits =
      rest.substr(rest.starts_with('+') && !rest.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  rest = {end, digits.end()};
  return value;
}

std::optional<double> number_of(std::string_view word) {
  const std::optional<double> value = take_number(word);
  return word.empty() ? value : std::nullopt;
}

std::string shown(std::string_view word) {
  constexpr std::size_t kLongest = 60;
  if (word.size() <= kLongest) return fmt::format("{:?}", word);
  return fmt::format("{:?}", std::string(word.substr(0, kLongest)) + "...");
}

}  // namespace yeescope::text
