// A page of the refractiveindex.info database.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

#include "formats/nk_data.h"
#include "formats/text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The first citation, without its markup.
std::string plain_reference(const std::string& marked) {
  constexpr std::size_t kLongest = 300;
  std::istringstream words(marked.substr(0, marked.find("<br>")));
  std::string text;
  bool in_tag = false;
  for (std::string word; text.size() < kLongest && words >> word;) {
    if (text.empty() && word == "1)") continue;
    if (!text.empty() && !in_tag) text += ' ';
    for (const char letter : word) {
      if (letter == '<') in_tag = true;
      if (!in_tag && static_cast<unsigned char>(letter) >= ' ') text += letter;
      if (letter == '>') in_tag = false;
    }
  }
  return text;
}

class NkPage {
 public:
  explicit NkPage(std::string name) : name_(std::move(name)) {}

  NkData read(const YAML::Node& page) && {
    if (!page.IsMap() || !page["DATA"] || !page["DATA"].IsSequence()) {
      throw InputError(name_,
                       "it has no DATA list, so it is not a whole refractiveindex.info page");
    }
    for (const YAML::Node& block : page["DATA"]) read_block(block);
    data_.reference = plain_reference(page["REFERENCES"].as<std::string>(""));
    return checked(std::move(data_), name_);
  }

  // The line is counted from 0, as YAML marks are.
  [[noreturn]] void fail(int line, const std::string& cause) const {
    throw InputError(name_, fmt::format("line {}: {}", line + 1, cause));
  }

 private:
  [[nodiscard]] YAML::Node scalar(const YAML::Node& block, const char* key) const {
    if (!block.IsMap() || !block[key] || !block[key].IsScalar()) {
      fail(block.Mark().line, fmt::format("this entry of DATA has no \"{}\"", key));
    }
    return block[key];
  }

  [[nodiscard]] std::vector<double> numbers(const std::string& text, int line) const {
    std::istringstream words(text);
    std::vector<double> values;
    for (std::string word; words >> word;) {
      const auto value = text::number_of(word);
      if (!value) fail(line, fmt::format("\"{:.40}\" is not a number", word));
      values.push_back(*value);
    }
    return values;
  }

  void read_block(const YAML::Node& block) {
    const std::string type = scalar(block, "type").Scalar();
    const int line = block.Mark().line;
    const bool is_formula =
        type.size() == 9 && type.starts_with("formula ") && type[8] >= '1' && type[8] <= '9';
    const bool gives_n = is_formula || type == "tabulated n" || type == "tabulated nk";
    const bool gives_k = type == "tabulated k" || type == "tabulated nk";
    if (type == "tabulated n2") fail(line, "this is the nonlinear index n2, not n and k");
    if (!gives_n && !gives_k) {
      fail(line,
           fmt::format("the type \"{:.40}\" is not tabulated n, k or nk, or formula 1 to 9", type));
    }
    // A table of both may follow the formula that its n came from.
    const bool supersedes = gives_k && data_.n.formula != 0;
    if ((gives_n && data_.n.longest > 0 && !supersedes) || (gives_k && data_.k)) {
      fail(line, "an earlier entry already gives this quantity");
    }
    if (is_formula) {
      read_formula(block, type[8] - '0');
    } else {
      read_table(scalar(block, "data"), gives_n, gives_k);
    }
  }

  void read_formula(const YAML::Node& block, int formula) {
    // Older pages call it "range".
    const YAML::Node range = scalar(block, block["range"] ? "range" : "wavelength_range");
    const std::vector<double> ends = numbers(range.Scalar(), range.Mark().line);
    if (ends.size() != 2 || ends[0] <= 0 || ends[1] <= ends[0]) {
      fail(range.Mark().line, "the range must be two rising wavelengths above zero");
    }
    const YAML::Node listed = scalar(block, "coefficients");
    data_.n = {ends[0], ends[1], {}, formula, numbers(listed.Scalar(), listed.Mark().line)};
    if (!completes_formula(formula, data_.n.coefficients.size())) {
      fail(listed.Mark().line, fmt::format("{} coefficients do not make whole terms of formula {}",
                                           data_.n.coefficients.size(), formula));
    }
  }

  void read_table(const YAML::Node& table, bool gives_n, bool gives_k) {
    const std::size_t width = gives_n && gives_k ? 3 : 2;
    std::vector<NkPoint> n;
    std::vector<NkPoint> k;
    std::istringstream rows(table.Scalar());
    int line = table.Mark().line;
    for (std::string text; std::getline(rows, text);) {
      const std::vector<double> row = numbers(text, ++line);
      if (row.empty()) continue;
      if (row.size() != width) {
        fail(line, fmt::format("a row needs {} numbers, but this has {}", width, row.size()));
      }
      if (row[0] <= 0) fail(line, "a wavelength must be above zero");
      if (gives_n && row[1] < 0) fail(line, "a negative n cannot be given by a permittivity alone");
      n.push_back({row[0], row[1]});
      k.push_back({row[0], row.back()});
    }
    if (n.empty()) fail(table.Mark().line, "the table has no rows");
    if (gives_n) data_.n = NkCurve::table(std::move(n));
    if (gives_k) data_.k = NkCurve::table(std::move(k));
  }

  std::string name_;
  NkData data_;
};

}  // namespace

NkData parse_nk_yaml(std::string_view text, const std::string& name) {
  std::string lines;  // yaml-cpp does not end a line at a lone CR
  while (!text.empty()) lines.append(text::take_line(text)).push_back('\n');
  try {
    return NkPage(name).read(YAML::Load(lines));
  } catch (const YAML::Exception& error) {
    NkPage(name).fail(error.mark.line, "it is not valid YAML: " + error.msg);
  }
}

}  // namespace yeescope
