#include "document/item_edits.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "document/names.h"
#include "document/starter.h"

namespace yeescope::gui {
namespace {

std::vector<std::size_t> selected_indices(const Document& document, const std::string& collection) {
  std::vector<std::size_t> indices;
  for (const JsonPath& item : selected_items(document)) {
    const auto index = index_in(member_of(document.json(), collection), item[1]);
    if (item[0] == collection && index) indices.push_back(*index);
  }
  return indices;
}

using ItemKeys = std::set<std::string>;

std::map<std::string, ItemKeys> selected_keys(const Document& document) {
  std::map<std::string, ItemKeys> keys;
  for (const JsonPath& item : selected_items(document)) keys[item[0]].insert(item[1]);
  return keys;
}

// In a list a copy follows its original, and in a map it goes last. It returns the copies' keys.
std::vector<std::string> duplicate_items(Json& items, const ItemKeys& keys) {
  UnusedNames names(items);
  const Json old = items;
  if (old.is_array()) items.clear();
  std::vector<std::string> copies;
  copies.reserve(keys.size());
  for (const auto& item : old.items()) {
    if (old.is_array()) items.push_back(item.value());
    if (!keys.contains(item.key())) continue;
    if (old.is_array()) {
      copies.push_back(std::to_string(items.size()));
      items.push_back(item.value());
      const std::string name = text_of(member_of(item.value(), "name"));
      if (!name.empty()) items.back()["name"] = names.take(name);
    } else {
      copies.push_back(names.take(item.key()));
      items[copies.back()] = item.value();
    }
  }
  return copies;
}

void delete_items(Json& items, const ItemKeys& keys) {
  if (items.is_object()) {
    for (const std::string& key : keys) items.erase(key);
    return;
  }
  Json old = std::exchange(items, Json::array());
  for (const auto& item : old.items()) {
    if (!keys.contains(item.key())) items.push_back(std::move(item.value()));
  }
}

}  // namespace

JsonPath append_item(Json& scene, const std::string& collection, const std::string& variant) {
  const Type& type = *type_at(scene, {collection});
  const Type& part = *type.parts[0];
  const bool is_list = type.kind == Kind::list;
  Json& items = scene[collection];
  if (is_list ? !items.is_array() : !items.is_object()) {
    items = is_list ? Json::array() : Json::object();
  }
  const std::string noun = collection.substr(0, collection.size() - 1);
  JsonPath path{collection, is_list ? std::to_string(items.size())
                                    : unused_name(items, variant.empty() ? noun + "1" : variant)};
  Json item = Starter(scene, path).value(part, variant);
  (is_list ? items[items.size()] : items[path[1]]) = std::move(item);
  return path;
}

void add_item(Document& document, const std::string& collection, const std::string& variant,
              const Json& keys) {
  Document::Selection added;
  const auto add = [&](Json& scene) {
    added = {append_item(scene, collection, variant)};
    if (!keys.is_null()) put_at(scene, added[0], keys);
  };
  document.edit("Add to " + QString::fromStdString(collection), add, &added);
}

Document::Selection selected_items(const Document& document) {
  Document::Selection items;
  std::ranges::copy_if(document.selection(), std::back_inserter(items), is_item);
  std::ranges::sort(
      items, {}, [](const JsonPath& item) { return std::tuple(item[0], item[1].size(), item[1]); });
  return items;
}

void duplicate_selection(Document& document) {
  Document::Selection copies;
  const auto duplicate = [&](Json& scene) {
    for (const auto& [collection, keys] : selected_keys(document)) {
      for (const std::string& key : duplicate_items(scene[collection], keys)) {
        copies.push_back({collection, key});
      }
    }
  };
  document.edit("Duplicate", duplicate, &copies);
}

void delete_selection(Document& document) {
  const Document::Selection none;
  const auto remove = [&](Json& scene) {
    for (const auto& [collection, keys] : selected_keys(document)) {
      delete_items(scene[collection], keys);
    }
  };
  document.edit("Delete", remove, &none);
}

void reorder_selection(Document& document, const std::string& collection, std::size_t index) {
  const std::vector<std::size_t> moved = selected_indices(document, collection);
  if (moved.empty()) return;
  Document::Selection selection;
  document.edit(
      "Reorder",
      [&](Json& scene) {
        Json old = std::exchange(scene[collection], Json::array());
        Json& items = scene[collection];
        for (std::size_t n = 0; n <= old.size(); ++n) {
          if (n == std::min(index, old.size())) {
            for (const std::size_t each : moved) {
              selection.push_back(child_of({collection}, items.size()));
              items.push_back(old[each]);
            }
          }
          if (n < old.size() && !std::ranges::binary_search(moved, n)) items.push_back(old[n]);
        }
      },
      &selection);
}

void step_selection(Document& document, bool down) {
  const Document::Selection items = selected_items(document);
  if (items.empty()) return;
  const std::vector<std::size_t> indices = selected_indices(document, items[0][0]);
  if (indices.empty() || (!down && indices.front() == 0)) return;
  reorder_selection(document, items[0][0], down ? indices.back() + 2 : indices.front() - 1);
}

}  // namespace yeescope::gui
