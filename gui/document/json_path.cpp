#include "document/json_path.h"

#include <algorithm>
#include <charconv>

namespace yeescope::gui {
namespace {

constexpr std::string_view kKeyEnds = ".[: ";

// A name may itself hold dots or brackets, so the longest that fits is the one meant.
std::string leading_key(const Json& object, std::string_view text) {
  std::string longest;
  for (const auto& item : object.items()) {
    const std::string& key = item.key();
    if (key.size() > longest.size() && text.starts_with(key) &&
        (text.size() == key.size() || kKeyEnds.find(text[key.size()]) != std::string_view::npos)) {
      longest = key;
    }
  }
  return longest.empty() ? std::string(text.substr(0, text.find_first_of(kKeyEnds))) : longest;
}

}  // namespace

JsonPath child_of(JsonPath path, const std::string& key) {
  path.push_back(key);
  return path;
}

JsonPath child_of(JsonPath path, std::size_t index) {
  return child_of(std::move(path), std::to_string(index));
}

JsonPath parent_of(JsonPath path) {
  if (!path.empty()) path.pop_back();
  return path;
}

std::optional<std::size_t> index_in(const Json& list, const std::string& key) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  if (!list.is_array() || error != std::errc{} || index >= list.size()) return std::nullopt;
  return index;
}

const Json& member_of(const Json& container, const std::string& key) {
  static const Json absent;
  if (const auto index = index_in(container, key)) return container[*index];
  const auto found = container.find(key);
  return found == container.end() ? absent : *found;
}

const Json& value_at(const Json& root, const JsonPath& path) {
  const Json* value = &root;
  for (const std::string& key : path) value = &member_of(*value, key);
  return *value;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

void put_at(Json& root, const JsonPath& path, Json value) {
  if (value.is_null() && value_at(root, path).is_null()) return;
  Json* parent = &root;
  Json* slot = &root;
  for (const std::string& key : path) {
    parent = slot;
    const auto index = index_in(*parent, key);
    if (!index && !parent->is_object()) *parent = Json::object();
    slot = index ? &(*parent)[*index] : &(*parent)[key];
  }
  if (!value.is_null() || path.empty()) {
    *slot = std::move(value);
  } else if (const auto index = index_in(*parent, path.back())) {
    parent->erase(*index);
  } else {
    parent->erase(path.back());
  }
}

void rename_key(Json& object, const std::string& from, const std::string& to) {
  Json renamed = Json::object();
  for (const auto& item : object.items()) {
    renamed[item.key() == from ? to : item.key()] = std::move(item.value());
  }
  object = std::move(renamed);
}

std::string place_of(const Json& root, const JsonPath& path) {
  std::string place;
  const Json* value = &root;
  for (const std::string& key : path) {
    place += value->is_array() ? "[" + key + "]" : std::string(place.empty() ? "" : ".") + key;
    value = &member_of(*value, key);
  }
  return place;
}

JsonPath path_of_place(const Json& root, std::string_view message) {
  JsonPath path;
  for (const Json* value = &root; !message.empty(); value = &member_of(*value, path.back())) {
    if (value->is_array() && message.starts_with('[')) {
      path.emplace_back(message.substr(1, message.find(']') - 1));
      message.remove_prefix(std::min(message.size(), path.back().size() + 2));
    } else if (value->is_object() && (path.empty() || message.starts_with('.'))) {
      message.remove_prefix(path.empty() ? 0 : 1);
      path.push_back(leading_key(*value, message));
      message.remove_prefix(path.back().size());
    } else {
      break;
    }
  }
  return path;
}

}  // namespace yeescope::gui
