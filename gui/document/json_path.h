#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yeescope::gui {

using Json = nlohmann::ordered_json;
/// The keys from the root to a value. A list's keys are its indices, in decimal.
using JsonPath = std::vector<std::string>;

JsonPath child_of(JsonPath path, const std::string& key);
JsonPath child_of(JsonPath path, std::size_t index);
JsonPath parent_of(JsonPath path);
std::optional<std::size_t> index_in(const Json& list, const std::string& key);

/// These give null for what is not there, whatever the shape of the rest.
const Json& member_of(const Json& container, const std::string& key);
const Json& value_at(const Json& root, const JsonPath& path);
/// Empty unless the value is a string.
std::string text_of(const Json& value);

/// Makes the objects that lead to the value, if need be. Null removes it.
void put_at(Json& root, const JsonPath& path, Json value);
/// Keeps the member in its place.
void rename_key(Json& object, const std::string& from, const std::string& to);

/// A path as the solver's messages spell it: `objects[2].radius`.
std::string place_of(const Json& root, const JsonPath& path);
/// The path that such a message starts with. Only its last key may be missing from `root`.
JsonPath path_of_place(const Json& root, std::string_view message);

}  // namespace yeescope::gui
