#include "formats/touchstone_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace yeescope {

std::string touchstone_text(const std::vector<double>& frequencies, const std::vector<SMatrix>& s,
                            const std::vector<double>& reference,
                            const std::vector<std::string>& comments) {
  constexpr int kValuesOnALine = 4;
  const auto ports = static_cast<int>(reference.size());
  const bool needs_keywords = std::ranges::count(reference, reference[0]) != ports;
  std::string text;
  for (std::string comment : comments) {
    std::ranges::replace_if(comment, [](char c) { return c < ' ' || c > '~'; }, '?');
    text += fmt::format("! {}\n", comment);
  }
  if (needs_keywords) text += "[Version] 2.0\n";
  text += fmt::format("# Hz S RI R {}\n", reference[0]);
  if (needs_keywords) {
    text += fmt::format(
        "[Number of Ports] {}\n{}[Number of Frequencies] {}\n[Reference]\n{}\n[Network Data]\n",
        ports, ports == 2 ? "[Two-Port Data Order] 21_12\n" : "", frequencies.size(),
        fmt::join(reference, " "));
  }
  for (std::size_t f = 0; f < frequencies.size(); ++f) {
    text += fmt::format("{}", frequencies[f]);
    for (int n = 0; n < ports * ports; ++n) {
      // A two-port alone is written column by column, and on one line.
      const auto value = s[f][ports == 2 ? n % 2 * 2 + n / 2 : n];
      const bool new_line = ports > 2 && n > 0 && n % ports % kValuesOnALine == 0;
      text += fmt::format("{} {} {}", new_line ? "\n" : "", value.real(), value.imag());
    }
    text += '\n';
  }
  return needs_keywords ? text + "[End]\n" : text;
}

}  // namespace yeescope
