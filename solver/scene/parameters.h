#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/json_text.h"

namespace mu {
class Parser;
}

namespace yeescope {

/// A scene's parameters, and the expressions over them.
class Parameters {
 public:
  /// Evaluates the `parameters` object, whose members may use each other in any order.
  explicit Parameters(const Json& definitions);
  ~Parameters();
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  /// The value of a number or an expression, found at `path`. It is finite.
  [[nodiscard]] double evaluate(const Json& value, const std::string& path) const;

 private:
  void define(const Json& definitions, const std::string& name, std::vector<std::string>& chain);
  [[nodiscard]] std::vector<std::string> names_in(const Json& value, const std::string& path) const;

  std::unique_ptr<mu::Parser> parser_;
  std::vector<std::string> names_;
  std::map<std::string, double> values_;
};

}  // namespace yeescope
