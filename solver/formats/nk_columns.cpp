#include "formats/nk_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <string_view>

namespace yeescope {
namespace {

using HeadingWords = std::vector<std::string>;

// In lower case, with the symbols spelled out. A spreadsheet may save µ and Å as the lone bytes B5
// and C5. Those are also parts of other letters in UTF-8, such as ε, so they come last.
HeadingWords words_in_heading(std::string heading) {
  static const std::vector<std::pair<std::string, std::string>> symbols{
      {"µ", " u"},
      {"μ", " u"},
      {"λ", " lambda "},
      {"κ", " k "},
      {"Å", " angstrom "},
      {"\u212B", " angstrom "},
      {"ε", " eps "},
      {"cm-1", " percm "},
      {"cm^-1", " percm "},
      {"1/cm", " percm "},
      {"cm⁻¹", " percm "},
      {"''", " im "},
      {"″", " im "},
      {"\xB5", " u"},
      {"\xC5)", " angstrom "},
      {"\xC5]", " angstrom "},
  };
  for (const auto& [symbol, spelling] : symbols) {
    if (const auto at = heading.find(symbol); at != std::string::npos) {
      heading.replace(at, symbol.size(), spelling);
    }
  }
  HeadingWords words(1);
  for (const unsigned char letter : heading) {
    if (std::isalnum(letter) != 0) {
      words.back() += static_cast<char>(std::tolower(letter));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.size() > 1 && words.back().empty()) words.pop_back();
  return words;
}

bool mentions(const HeadingWords& words, const std::vector<std::string_view>& any) {
  return std::ranges::find_first_of(words, any) != words.end();
}

bool names_wavelength(const HeadingWords& words) {
  return mentions(words, {"wl", "wavelength", "wavelengths", "lambda", "lam", "wvl", "wave"});
}

bool names_reciprocal(const HeadingWords& words) {
  return mentions(words, {"energy", "frequency", "freq", "wavenumber"});
}

std::optional<std::string> unit_named(const std::string& word) {
  static const std::map<std::string, std::string> units{{"m", "m"},
                                                        {"meters", "m"},
                                                        {"metres", "m"},
                                                        {"mm", "mm"},
                                                        {"um", "um"},
                                                        {"mum", "um"},
                                                        {"micron", "um"},
                                                        {"microns", "um"},
                                                        {"micrometer", "um"},
                                                        {"micrometers", "um"},
                                                        {"micrometres", "um"},
                                                        {"nm", "nm"},
                                                        {"nanometers", "nm"},
                                                        {"nanometres", "nm"},
                                                        {"angstrom", "angstrom"},
                                                        {"angstroms", "angstrom"},
                                                        {"ev", "eV"},
                                                        {"hz", "Hz"},
                                                        {"ghz", "GHz"},
                                                        {"thz", "THz"},
                                                        {"percm", "1/cm"}};
  const auto found = units.find(word);
  return found != units.end() ? std::optional(found->second) : std::nullopt;
}

const std::map<std::string, double>& lengths_in_a_micrometre() {
  static const std::map<std::string, double> lengths{
      {"m", 1e-6}, {"mm", 1e-3}, {"um", 1}, {"nm", 1e3}, {"angstrom", 1e4}};
  return lengths;
}

void take_first(const std::vector<std::string>& headings, std::size_t c,
                std::optional<std::size_t>& column, std::vector<std::string>& notes) {
  if (column) {
    notes.push_back(
        fmt::format("the column {:?} is read, and not {:?}", headings[*column], headings[c]));
  } else {
    column = c;
  }
}

}  // namespace

std::optional<std::string> nk_unit_in(const std::string& heading) {
  const HeadingWords words = words_in_heading(heading);
  for (const std::string& word : words) {
    if (auto unit = unit_named(word)) return unit;
  }
  // Anywhere else, an "a" is the article.
  return words.back() == "a" ? unit_named("angstrom") : std::nullopt;
}

std::optional<std::string> nk_unit_in_prose(const std::string& prose) {
  HeadingWords words = words_in_heading(prose);
  std::erase(words, "in");
  for (std::size_t n = 1; n < words.size(); ++n) {
    const HeadingWords before{words[n - 1]};
    if (!names_wavelength(before) && !names_reciprocal(before)) continue;
    if (auto unit = unit_named(words[n])) return unit;
  }
  return std::nullopt;
}

std::optional<NkColumns> nk_columns_of(const std::vector<std::string>& headings) {
  NkColumns columns{.count = headings.size()};
  bool found = false;
  for (std::size_t c = 0; c < headings.size(); ++c) {
    const HeadingWords words = words_in_heading(headings[c]);
    const auto unit = nk_unit_in(headings[c]);
    const bool wavelength = names_wavelength(words);
    const bool reciprocal = names_reciprocal(words);
    const bool imaginary = mentions(words, {"k", "kappa", "extinction", "im", "imag", "imaginary"});
    if (mentions(words, {"eps", "epsilon", "permittivity", "error", "uncertainty"}) ||
        mentions({words[0]}, {"t", "temp", "temperature"})) {
      continue;
    }
    if (!found && (wavelength || reciprocal || (unit && c == 0))) {
      found = true;
      columns.abscissa = c;
      columns.unit = unit;
      columns.wavelength = !reciprocal;
      columns.site_heading = words[0] == "wl";
    } else if ((wavelength || reciprocal) && columns.n && !columns.k) {
      columns.k_abscissa = c;
    } else if (imaginary) {
      take_first(headings, c, columns.k, columns.notes);
    } else if (mentions(words, {"n", "index", "refractive"})) {
      take_first(headings, c, columns.n, columns.notes);
    }
  }
  return found ? std::optional(columns) : std::nullopt;
}

bool is_length_unit(const std::string& unit) { return lengths_in_a_micrometre().contains(unit); }

double micrometres_of(double value, const std::string& unit) {
  static const std::map<std::string, double> at_a_micrometre{{"eV", 1.239841984332003},
                                                             {"Hz", 299792458e6},
                                                             {"GHz", 299792.458},
                                                             {"THz", 299.792458},
                                                             {"1/cm", 1e4}};
  return is_length_unit(unit) ? value / lengths_in_a_micrometre().at(unit)
                              : at_a_micrometre.at(unit) / value;
}

}  // namespace yeescope
