#include "document/schema.h"

#include <algorithm>

namespace yeescope::gui {
namespace {

// Zero if the value has another JSON shape than the type.
int likeness(const Type& type, const Json& value) {
  switch (type.kind) {
    case Kind::number:
    case Kind::integer:
      return 2 * int(value.is_number()) + int(value.is_string());
    case Kind::flag:
      return int(value.is_boolean());
    case Kind::text:
      return 2 * int(value.is_string());
    case Kind::choice:
      return std::ranges::count(type.choices, text_of(value)) > 0 ? 3 : int(value.is_string());
    case Kind::list:
      if (!value.is_array()) return 0;
      return 1 + int(value.size() >= type.min_items && value.size() <= type.max_items) +
             (value.empty() ? 0 : 2 * likeness(*type.parts[0], value[0]));
    case Kind::map:
      return int(value.is_object());
    case Kind::record:
      if (!value.is_object()) return 0;
      return 1 + int(variant_of(type, value) != nullptr) +
             int(std::ranges::count_if(keys_of(type, value),
                                       [&](const Key* key) { return value.contains(key->name); }));
    case Kind::either:
      break;
  }
  return likeness(option_for(type, value), value);
}

}  // namespace

std::vector<const Type*> options_of(const Type& type) {
  if (type.kind != Kind::either) return {&type};
  std::vector<const Type*> options;
  for (const TypePtr& part : type.parts) {
    std::ranges::copy(options_of(*part), std::back_inserter(options));
  }
  return options;
}

const Type& option_for(const Type& type, const Json& value) {
  const std::vector<const Type*> options = options_of(type);
  if (options.size() == 1) return *options[0];
  return **std::ranges::max_element(options, {},
                                    [&](const Type* option) { return likeness(*option, value); });
}

const Variant* variant_of(const Type& record, const Json& value) {
  const auto found =
      std::ranges::find(record.variants, text_of(member_of(value, record.tag)), &Variant::name);
  return found == record.variants.end() ? nullptr : &*found;
}

std::vector<const Key*> keys_of(const Type& record, const Json& value) {
  std::vector<const Key*> keys;
  const auto add = [&](const std::vector<Key>& some) {
    for (const Key& key : some) {
      if (key.name != record.tag) keys.insert(key.name == "name" ? keys.begin() : keys.end(), &key);
    }
  };
  if (const Variant* variant = variant_of(record, value)) add(variant->keys);
  add(record.keys);
  return keys;
}

const Key* find_key(const Type& record, const Json& value, const std::string& name) {
  const std::vector<const Key*> keys = keys_of(record, value);
  const auto found = std::ranges::find(keys, name, &Key::name);
  return found == keys.end() ? nullptr : *found;
}

const Type* type_at(const Json& scene, const JsonPath& path) {
  const Type* type = &scene_type();
  const Json* value = &scene;
  for (const std::string& name : path) {
    const Type& option = option_for(*type, *value);
    if (option.kind == Kind::list || option.kind == Kind::map) {
      type = option.parts[0].get();
    } else if (const Key* key = find_key(option, *value, name)) {
      type = key->type.get();
    } else {
      return nullptr;
    }
    value = &member_of(*value, name);
  }
  return type;
}

bool is_numeric(const Type& type) {
  return type.kind == Kind::number || type.kind == Kind::integer;
}

bool is_tuple(const Type& type) {
  return type.kind == Kind::list && is_numeric(*type.parts[0]) &&
         type.min_items == type.max_items && type.max_items <= 3;
}

bool is_collection(const Key& key) {
  const auto is_record = [](const Type* option) { return option->kind == Kind::record; };
  return (key.type->kind == Kind::list || key.type->kind == Kind::map) &&
         std::ranges::any_of(options_of(*key.type->parts[0]), is_record);
}

bool is_item(const JsonPath& path) {
  const Key* key = path.size() == 2 ? find_key(scene_type(), {}, path[0]) : nullptr;
  return key != nullptr && is_collection(*key);
}

Subject subject_of(const std::string& collection) {
  if (collection == "materials") return Subject::material;
  if (collection == "sources") return Subject::source;
  if (collection == "ports" || collection == "loads") return Subject::port;
  if (collection == "wires") return Subject::wire;
  return collection == "monitors" ? Subject::monitor : Subject::nothing;
}

bool is_among(Subject subject, const std::string& collection) {
  if (subject == Subject::conductor) return collection == "objects" || collection == "wires";
  return subject != Subject::nothing && subject == subject_of(collection);
}

void visit_leaves(const Type& type, Json& value, const LeafVisitor& visit) {
  const Type& option = option_for(type, value);
  if (!value.is_structured()) {
    visit(option, value);
  } else if (option.kind == Kind::list || option.kind == Kind::map) {
    for (Json& item : value) visit_leaves(*option.parts[0], item, visit);
  } else {
    for (const Key* key : keys_of(option, value)) {
      if (value.contains(key->name)) visit_leaves(*key->type, value[key->name], visit);
    }
  }
}

}  // namespace yeescope::gui
