#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "scene/json_text.h"
#include "scene/parameters.h"
#include "yeescope/declarations.h"
#include "yeescope/scene_spec.h"

namespace yeescope {

/// What gives the values of a document their meaning.
struct Context {
  Parameters parameters;
  std::filesystem::path folder;
  Units units{};
};

/// A place in a scene document. Each reader checks the value there against a `Type`, and throws
/// `InputError` with the path.
class Node {
 public:
  Node(const Json& value, const Context& context, std::string path = "");

  [[noreturn]] void fail(const std::string& cause) const;

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] Node member(const std::string& key) const;
  /// Whether the value has the JSON shape of `type`, whatever it holds.
  [[nodiscard]] bool resembles(const Type& type) const;
  void expect(const Type& type) const;

  [[nodiscard]] double number(const Type& type) const;
  [[nodiscard]] std::int64_t integer(const Type& type) const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string file() const;
  [[nodiscard]] const Units& units() const { return context_->units; }
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;
  [[nodiscard]] std::vector<Node> items(const Type& list) const;
  [[nodiscard]] std::vector<std::string> names(const Type& map) const;
  /// Checks that a record has its required keys and no others. Returns the index of its variant.
  [[nodiscard]] std::size_t check_keys(const Type& record) const;

 private:
  void check_range(double value, const Range& range) const;
  void check_known(const std::vector<std::string>& known) const;

  const Json* value_;
  const Context* context_;
  std::string path_;
};

/// A type in words: `3 × (length)`, `number > 0`.
std::string describe(const Type& type);

}  // namespace yeescope
