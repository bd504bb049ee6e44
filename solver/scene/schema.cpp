#include <nlohmann/json.hpp>

#include <cmath>

#include "scene/json_text.h"
#include "yeescope/declarations.h"

namespace yeescope {
namespace {

Json schema_of(const Type& type);

Json number_schema(const Type& type) {
  // A string is an expression, which the bounds leave alone.
  Json schema{{"type", {type.kind == Type::Kind::integer ? "integer" : "number", "string"}}};
  const Range& range = type.range;
  if (std::isfinite(range.min)) schema[range.open ? "exclusiveMinimum" : "minimum"] = range.min;
  if (std::isfinite(range.max)) schema[range.open ? "exclusiveMaximum" : "maximum"] = range.max;
  return schema;
}

void add_keys(const std::vector<Key>& keys, Json& schema) {
  for (const Key& key : keys) {
    Json property = schema_of(*key.type);
    property["description"] = key.help;
    if (!key.default_json.empty()) property["default"] = Json::parse(key.default_json);
    schema["properties"][key.name] = std::move(property);
    if (key.required) schema["required"].push_back(key.name);
  }
}

Json record_schema(const Type& type) {
  Json common{{"title", type.title},
              {"description", type.help},
              {"type", "object"},
              {"additionalProperties", false}};
  add_keys(type.keys, common);
  if (type.variants.empty()) return common;
  Json options = Json::array();
  for (const Variant& variant : type.variants) {
    Json option = common;
    option["title"] = variant.name;
    option["description"] = variant.help;
    option["properties"][type.tag] = {{"const", variant.name}};
    option["required"].push_back(type.tag);
    add_keys(variant.keys, option);
    options.push_back(std::move(option));
  }
  return {{"oneOf", options}};
}

Json schema_of(const Type& type) {
  switch (type.kind) {
    case Type::Kind::number:
    case Type::Kind::integer:
      return number_schema(type);
    case Type::Kind::flag:
      return {{"type", "boolean"}};
    case Type::Kind::text:
      return {{"type", "string"}};
    case Type::Kind::choice:
      return {{"enum", type.choices}};
    case Type::Kind::list:
      return {{"type", "array"},
              {"items", schema_of(*type.parts[0])},
              {"minItems", type.min_items},
              {"maxItems", type.max_items}};
    case Type::Kind::map:
      return {{"type", "object"},
              {"additionalProperties", schema_of(*type.parts[0])},
              {"maxProperties", type.max_items}};
    case Type::Kind::record:
      return record_schema(type);
    case Type::Kind::either:
      break;
  }
  return {{"anyOf", Json::array({schema_of(*type.parts[0]), schema_of(*type.parts[1])})}};
}

}  // namespace

std::string scene_schema() {
  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
  schema.update(schema_of(scene_type()));
  schema.update(Json::parse(R"({
    "if": {"required": ["solver"], "properties": {"solver": {"const": "helmholtz"}}},
    "then": {"required": ["room"]}, "else": {"required": ["domain"]}})"));
  return to_text(schema);
}

}  // namespace yeescope
