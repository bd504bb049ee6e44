#include "document/names.h"

#include <QRegularExpression>
#include <algorithm>

#include "document/numbers.h"
#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

void check_new_name(const Json& scene, const JsonPath& item, const std::string& name) {
  const Json& collection = value_at(scene, parent_of(item));
  const Subject subject = subject_of(item[0]);
  if (name.empty() && collection.is_object()) throw InputError("", "A name cannot be empty.");
  static const QRegularExpression identifier("^[A-Za-z_][A-Za-z0-9_]*$");
  if (item[0] == "parameters" && !QString::fromStdString(name).contains(identifier)) {
    throw InputError("", "A parameter's name is letters, digits and _, and starts with no digit.");
  }
  // Objects may share a name, and are then one conductor.
  if (name.empty() || item[0] == "objects") return;
  if (std::ranges::count(names_in(collection), name) > 0 ||
      std::ranges::count(candidates_for(scene, subject), name) > 0) {
    throw InputError("", "The name \"" + name + "\" is already in use.");
  }
}

}  // namespace

std::vector<std::string> names_in(const Json& collection) {
  std::vector<std::string> names;
  if (!collection.is_structured()) return names;
  for (const auto& item : collection.items()) {
    names.push_back(collection.is_object() ? item.key() : text_of(member_of(item.value(), "name")));
  }
  return names;
}

std::vector<std::string> candidates_for(const Json& scene, Subject subject) {
  std::vector<std::string> names;
  if (subject == Subject::nothing) return names;
  if (subject == Subject::material) names = {"vacuum", "pec"};
  if (subject == Subject::conductor) names = {"x-", "x+", "y-", "y+", "z+", "z-"};
  for (const Key& key : scene_type().keys) {
    if (!is_among(subject, key.name)) continue;
    std::ranges::remove_copy(names_in(member_of(scene, key.name)), std::back_inserter(names), "");
  }
  return names;
}

UnusedNames::UnusedNames(const Json& collection) {
  const std::vector<std::string> names = names_in(collection);
  taken_.insert(names.begin(), names.end());
}

std::string UnusedNames::take(const std::string& wanted) {
  const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
  int& number = next_number_.try_emplace(stem, 2).first->second;
  std::string name = wanted;
  while (!taken_.insert(name).second) name = stem + std::to_string(number++);
  return name;
}

JsonPath rename_item(Json& scene, const JsonPath& item, const std::string& name) {
  const bool is_keyed = value_at(scene, parent_of(item)).is_object();
  const std::string old = is_keyed ? item.back() : text_of(value_at(scene, child_of(item, "name")));
  if (name == old) return item;
  check_new_name(scene, item, name);
  if (is_keyed) {
    rename_key(scene[item[0]], old, name);
  } else {
    // The name leads the item, as in the examples.
    Json value = value_at(scene, item);
    if (value.is_object() && !value.contains("name")) {
      Json named = {{"name", name}};
      named.update(value);
      value = std::move(named);
    }
    put_at(value, {"name"}, name.empty() ? Json() : Json(name));
    put_at(scene, item, std::move(value));
  }
  if (std::ranges::count(names_in(value_at(scene, parent_of(item))), old) > 0) return item;
  visit_leaves(scene_type(), scene, [&](const Type& type, Json& value) {
    if (!value.is_string() || old.empty() || name.empty()) return;
    if (item[0] == "parameters" && is_numeric(type)) {
      value = with_name_replaced(text_of(value), old, name);
    } else if (is_among(type.subject, item[0]) && text_of(value) == old) {
      value = name;
    }
  });
  return is_keyed ? child_of(parent_of(item), name) : item;
}

std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  // The folders are resolved since ".." leaves a link's target; the file keeps its own name.
  std::error_code error;
  const std::filesystem::path between =
      std::filesystem::relative(file.parent_path(), folder, error);
  return (between.empty() ? file : (between / file.filename()).lexically_normal()).string();
}

void rebase_files(Json& scene, const std::filesystem::path& from, const std::filesystem::path& to) {
  visit_leaves(scene_type(), scene, [&](const Type& type, Json& value) {
    if (type.subject != Subject::file) return;
    const std::filesystem::path file = text_of(value);
    if (!file.empty() && file.is_relative()) value = path_from(to, from / file);
  });
}

}  // namespace yeescope::gui
