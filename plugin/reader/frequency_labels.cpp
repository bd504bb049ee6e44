#include "frequency_labels.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "yeescope/error.h"

namespace yeescope::reader {
namespace {

constexpr std::array<std::string_view, 6> kFrequencyUnits{" Hz",  " kHz", " MHz",
                                                          " GHz", " THz", " PHz"};

}  // namespace

std::string frequency_label(double hertz, int digits) {
  std::size_t unit = 0;
  for (; hertz >= 1000 && unit + 1 < kFrequencyUnits.size(); ++unit) hertz /= 1000;
  std::array<char, 32> text{};
  char* end =
      std::to_chars(text.begin(), text.end(), hertz, std::chars_format::general, digits).ptr;
  return std::string(text.data(), end).append(kFrequencyUnits[unit]);
}

std::vector<std::string> frequency_labels(const std::vector<double>& frequencies) {
  std::vector<std::string> labels(frequencies.size());
  for (int digits = 6; digits <= 17; ++digits) {
    std::ranges::transform(frequencies, labels.begin(),
                           [&](double hertz) { return frequency_label(hertz, digits); });
    if (std::ranges::adjacent_find(labels) == labels.end()) break;
  }
  return labels;
}

double frequency_of(const std::string& text, const std::vector<double>& frequencies) {
  if (frequencies.empty()) return 0;
  if (text.empty()) return frequencies.front();
  const std::vector<std::string> labels = frequency_labels(frequencies);
  if (const auto found = std::ranges::find(labels, text); found != labels.end()) {
    return frequencies[found - labels.begin()];
  }

  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto* unit = std::ranges::find(kFrequencyUnits, *rest == '\0' ? " Hz" : rest);
  if (error != std::errc{} || !std::isfinite(number) || unit == kFrequencyUnits.end()) {
    throw InputError("Frequency", "expected a number of hertz or a label such as \"" + labels[0] +
                                      "\", found \"" + text + '"');
  }
  return number * std::pow(1000.0, static_cast<double>(unit - kFrequencyUnits.begin()));
}

}  // namespace yeescope::reader
