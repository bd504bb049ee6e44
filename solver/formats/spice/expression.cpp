#include "formats/spice/expression.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/text.h"
#include "scene/constants.h"
#include "scene/spelling.h"

namespace yeescope::spice {
namespace {

constexpr int kLongestChain = 200;

// The longer of two that start alike comes first. Micro is also the sign in Latin-1 and UTF-8.
constexpr std::array<std::pair<std::string_view, double>, 13> kSuffixes{{{"meg", 1e6},
                                                                         {"mil", 25.4e-6},
                                                                         {"t", 1e12},
                                                                         {"g", 1e9},
                                                                         {"k", 1e3},
                                                                         {"m", 1e-3},
                                                                         {"u", 1e-6},
                                                                         {"\xB5", 1e-6},
                                                                         {"\xC2\xB5", 1e-6},
                                                                         {"\xCE\xBC", 1e-6},
                                                                         {"n", 1e-9},
                                                                         {"p", 1e-12},
                                                                         {"f", 1e-15}}};

bool is_letter(unsigned char c) { return (c >= 'a' && c <= 'z') || c == '_' || c > '~'; }
bool is_digit(unsigned char c) { return c >= '0' && c <= '9'; }

std::string_view take_name(std::string_view& rest) {
  const auto* end =
      std::ranges::find_if(rest, [](char c) { return !is_letter(c) && !is_digit(c); });
  const std::string_view name(rest.begin(), end);
  rest.remove_prefix(name.size());
  return name;
}

// Any other character beyond ASCII may be or hide a suffix: a Cyrillic к, or a no-break space.
bool starts_as_unit(std::string_view tail) {
  // Omega, the ohm sign, and the degree in UTF-8 and Latin-1.
  constexpr std::array kSigns{"\u03A9", "\u2126", "°", "\xB0"};
  return tail.empty() || static_cast<unsigned char>(tail[0]) <= '~' ||
         std::ranges::any_of(kSigns, [&](const char* sign) { return tail.starts_with(sign); });
}

// A digit after the suffix makes no number, since simulators read `4k7` as 4000 or as 4700.
std::optional<double> take_scaled_number(std::string_view& rest) {
  const std::optional<double> number = text::take_number(rest);
  const std::string_view tail = take_name(rest);
  if (!number || std::ranges::any_of(tail, is_digit)) return std::nullopt;
  for (const auto& [suffix, factor] : kSuffixes) {
    if (tail.starts_with(suffix)) return *number * factor;
  }
  return starts_as_unit(tail) ? number : std::nullopt;
}

}  // namespace

std::optional<double> scaled_number(std::string_view word) {
  const std::optional<double> value = take_scaled_number(word);
  return value && word.empty() && std::isfinite(*value) ? value : std::nullopt;
}

Scope::Scope(mu::Parser& parser) : parser_(&parser) {
  parser.DefineFun("log", +[](double x) { return std::log(x); });
  parser.DefineFun("pow", +[](double x, double y) { return std::pow(x, y); });
  parser.DefineFun("pwr", +[](double x, double y) { return std::pow(std::abs(x), y); });
  parser.DefineFun("floor", +[](double x) { return std::floor(x); });
  parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
  parser.DefineFun("int", +[](double x) { return std::trunc(x); });
  parser.DefineFun("if", +[](double test, double yes, double no) { return test != 0 ? yes : no; });
}

void Scope::define(const Card& card) {
  for (const auto& [name, expression] : card.assignments) parameters_[name] = {&card, expression};
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> all = outer_ != nullptr ? outer_->names() : std::vector<std::string>{};
  for (const auto& [name, parameter] : parameters_) all.push_back(name);
  return all;
}

double Scope::value_of(const std::string& name, const Card& card) {
  bool circular = false;
  for (Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    const auto found = scope->parameters_.find(name);
    if (found == scope->parameters_.end()) continue;
    Parameter& parameter = found->second;
    if (parameter.value) return *parameter.value;
    if (parameter.being_evaluated) {
      circular = true;  // unless an outer one is meant, as in r={2*r}
      continue;
    }
    if (++*depth_ > kLongestChain) {
      card.refuse(fmt::format("it ends a chain of over {} parameters", kLongestChain));
    }
    parameter.being_evaluated = true;
    const double value = scope->evaluate(parameter.expression, *parameter.card);
    parameter.value = value;
    --*depth_;
    return value;
  }
  if (circular) card.refuse(fmt::format("parameter {} depends on itself", text::shown(name)));
  if (name == "pi") return kPi;
  card.refuse(unknown_name("parameter", name, names()));
}

// Parameters are replaced by their values, and suffixes by powers of ten.
std::string Scope::with_plain_numbers(std::string_view expression, const Card& card) {
  std::string plain;
  for (std::string_view rest = expression; !rest.empty();) {
    if (is_digit(rest[0]) || rest[0] == '.') {
      const std::optional<double> number = take_scaled_number(rest);
      if (!number) card.refuse(text::shown(expression) + " is not a number");
      plain += fmt::format(" {} ", *number);
    } else if (is_letter(rest[0])) {
      const std::string name(take_name(rest));
      rest = text::trimmed(rest);
      const bool called = rest.starts_with('(');
      if (called && (name == "v" || name == "i")) {
        card.refuse("a value that depends on a voltage or a current is not linear");
      }
      plain += called ? name : fmt::format("({})", value_of(name, card));
    } else if (rest.starts_with("**")) {
      plain += '^';
      rest.remove_prefix(2);
    } else {
      plain += rest[0];
      rest.remove_prefix(1);
    }
  }
  std::ranges::replace(plain, '{', '(');
  std::ranges::replace(plain, '}', ')');
  std::erase_if(plain, [](char c) { return c == '\'' || c == '"'; });
  return plain;
}

double Scope::evaluate(std::string_view expression, const Card& card) {
  if (const std::optional<double> number = scaled_number(expression)) return *number;
  const std::string plain = with_plain_numbers(expression, card);
  std::string cause = "the result is not one finite number";
  try {
    parser_->SetExpr(plain);
    const double value = parser_->Eval();
    if (std::isfinite(value) && parser_->GetNumResults() == 1) return value;
  } catch (const mu::ParserError& error) {
    cause = error.GetMsg();
  }
  card.refuse(fmt::format("cannot evaluate {}: {:.200}", text::shown(expression), cause));
}

}  // namespace yeescope::spice
