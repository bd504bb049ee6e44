#include "scene/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace yeescope {
namespace {

// Levenshtein's distance, blind to letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// Or else "m" would be as near to "µm" as "um" is.
std::string with_u_for_micro(std::string_view word) {
  for (const std::string_view micro : {"\u00B5", "\u03BC"}) {
    if (word.starts_with(micro)) return 'u' + std::string(word.substr(micro.size()));
  }
  return std::string(word);
}

}  // namespace

std::string unknown_name(std::string_view noun, std::string_view word,
                         const std::vector<std::string>& known) {
  constexpr std::size_t kLongestShown = 80;
  constexpr std::size_t kMostListed = 8;
  word = word.substr(0, kLongestShown);
  if (known.empty()) return fmt::format("unknown {} \"{}\"; there are none", noun, word);
  const std::string plain = with_u_for_micro(word);
  const std::string nearest = std::ranges::min(
      known, {}, [&](const std::string& candidate) { return edit_distance(plain, candidate); });
  std::string message = fmt::format(R"(unknown {} "{}"; the nearest is "{}")", noun, word, nearest);
  if (known.size() > 1 && known.size() <= kMostListed) {
    message += fmt::format(" (known: {})", fmt::join(known, ", "));
  }
  return message;
}

}  // namespace yeescope
