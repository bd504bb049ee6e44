#include "scene/parameters.h"

#include <fmt/format.h>
#include <muParser.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr std::size_t kLongestChain = 200;
constexpr double kDegree = std::numbers::pi / 180;

std::unique_ptr<mu::Parser> make_parser() {
  auto parser = std::make_unique<mu::Parser>();
  parser->ClearConst();
  parser->DefineFun("sind", +[](double angle) { return std::sin(angle * kDegree); });
  parser->DefineFun("cosd", +[](double angle) { return std::cos(angle * kDegree); });
  parser->DefineFun("tand", +[](double angle) { return std::tan(angle * kDegree); });
  parser->DefineFun("floor", +[](double value) { return std::floor(value); });
  parser->DefineFun("ceil", +[](double value) { return std::ceil(value); });
  return parser;
}

[[noreturn]] void bad_expression(const Json& value, const std::string& path,
                                 const std::string& cause) {
  throw InputError(path, fmt::format("cannot evaluate {:.200}: {}", value.dump(), cause));
}

}  // namespace

Parameters::Parameters(const Json& definitions) : parser_(make_parser()) {
  if (!definitions.is_object()) throw InputError("parameters", "expected an object");
  if (!definitions.contains("pi")) parser_->DefineConst("pi", std::numbers::pi);
  for (const auto& item : definitions.items()) names_.push_back(item.key());
  std::vector<std::string> chain;
  for (const std::string& name : names_) define(definitions, name, chain);
}

Parameters::~Parameters() = default;

void Parameters::define(const Json& definitions, const std::string& name,
                        std::vector<std::string>& chain) {
  if (values_.contains(name)) return;
  const std::string path = member_path("parameters", name);
  if (std::ranges::count(chain, name) > 0) {
    throw InputError(path,
                     fmt::format("depends on itself: {} -> {}", fmt::join(chain, " -> "), name));
  }
  if (chain.size() == kLongestChain) {
    throw InputError(path, fmt::format("ends a chain of over {} parameters", kLongestChain));
  }
  chain.push_back(name);
  for (const std::string& used : names_in(definitions[name], path)) {
    if (definitions.contains(used)) define(definitions, used, chain);
  }
  chain.pop_back();
  values_[name] = evaluate(definitions[name], path);
  try {
    parser_->DefineConst(name, values_[name]);
  } catch (const mu::ParserError&) {
    throw InputError(
        path,
        "a name is up to 100 ASCII letters, digits and underscores, and starts with no digit");
  }
}

// The names in an expression that have no value yet.
std::vector<std::string> Parameters::names_in(const Json& value, const std::string& path) const {
  std::vector<std::string> names;
  if (!value.is_string()) return names;
  try {
    parser_->SetExpr(value.get<std::string>());
    for (const auto& [name, address] : parser_->GetUsedVar()) names.push_back(name);
  } catch (const mu::ParserError& error) {
    bad_expression(value, path, error.GetMsg());
  }
  return names;
}

double Parameters::evaluate(const Json& value, const std::string& path) const {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) {
    throw InputError(path, fmt::format("expected a number, found {}", value.type_name()));
  }
  if (const auto unknown = names_in(value, path); !unknown.empty()) {
    bad_expression(value, path, unknown_name("parameter", unknown.front(), names_));
  }
  const double result = result_of(value, path);
  if (!std::isfinite(result)) bad_expression(value, path, "the result is not finite");
  return result;
}

// Of the expression that `names_in` last set.
double Parameters::result_of(const Json& value, const std::string& path) const {
  double result = 0;
  try {
    result = parser_->Eval();
  } catch (const mu::ParserError& error) {
    bad_expression(value, path, error.GetMsg());
  }
  // muparser would read "1,5" as a list and return the 5.
  if (parser_->GetNumResults() != 1) bad_expression(value, path, "write decimals with a point");
  return result;
}

std::function<double(const Vec3&)> Parameters::in_space(std::map<std::string, double> values,
                                                        const std::string& expression,
                                                        const std::string& path) {
  constexpr std::array kAxes{"x", "y", "z"};
  for (const char* name : kAxes) values.erase(name);
  const auto parameters = std::make_shared<Parameters>(Json(values));
  const auto point = std::make_shared<Vec3>();
  for (std::size_t a = 0; a < 3; ++a) {
    parameters->parser_->DefineVar(kAxes[a], &(*point)[a]);
    parameters->names_.emplace_back(kAxes[a]);
  }
  for (const std::string& name : parameters->names_in(expression, path)) {
    if (std::ranges::count(kAxes, name) > 0) continue;
    bad_expression(expression, path, unknown_name("parameter", name, parameters->names_));
  }
  (void)parameters->result_of(expression, path);
  return [parameters, point](const Vec3& at) {
    *point = at;
    return parameters->parser_->Eval();
  };
}

}  // namespace yeescope
