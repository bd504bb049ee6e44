// The scene format as data, for whatever is generated from it: a schema, a manual, a form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace yeescope {

/// Decides which of the scene's units applies to a number. A wavenumber is per length unit.
enum class Quantity : std::uint8_t { plain, length, frequency, time, wavenumber };

/// What a text names, so that a form can offer the candidates and follow a change of name.
/// A port may also be a load, and a conductor is an object, a wire or a face.
enum class Subject : std::uint8_t {
  nothing,
  file,
  material,
  source,
  monitor,
  port,
  wire,
  conductor,
};

struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool open = false;  ///< Whether the ends themselves are refused.
};

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Key {
  std::string name;
  std::string help;
  TypePtr type;
  bool required = false;
  std::string default_json{};  ///< Empty when there is no fixed default.
};

/// The keys that a record gains from one value of its tag.
struct Variant {
  std::string name;
  std::string help;
  std::vector<Key> keys;
};

struct Type {
  enum class Kind : std::uint8_t { number, integer, flag, text, choice, list, map, record, either };

  Kind kind = Kind::number;
  Quantity quantity = Quantity::plain;  ///< number
  Range range{};                        ///< number, integer
  std::vector<std::string> choices{};   ///< choice
  std::size_t min_items = 0;            ///< list
  std::size_t max_items = 0;            ///< list, map
  std::vector<TypePtr> parts{};         ///< The item of a list or map; the options of either.
  std::string title{};                  ///< record
  std::string help{};                   ///< record
  std::vector<Key> keys{};              ///< record
  std::string tag{};                    ///< record: the key that picks a variant, if any
  std::vector<Variant> variants{};      ///< record
  Subject subject = Subject::nothing;   ///< text
};

const Type& scene_type();
/// A JSON Schema (draft 2020-12) of scene files.
std::string scene_schema();
/// The reference page of scene files, in Markdown.
std::string scene_reference();
/// The module `yeescope.spec` of the Python package: a dataclass for each record and variant.
std::string scene_classes();

}  // namespace yeescope
