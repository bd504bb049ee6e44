#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

#include "scene/node.h"
#include "scene/records.h"

namespace yeescope {
namespace {

// "far_field monitor" is FarFieldMonitor.
std::string class_name(const std::string& words) {
  std::string name;
  bool starts_word = true;
  for (const unsigned char c : words) {
    if (std::isalnum(c) != 0) name += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = std::isalnum(c) == 0;
  }
  return name;
}

// `Record.to_dict` undoes this.
std::string attribute_name(const std::string& key) {
  if (key.ends_with('-')) return key.substr(0, key.size() - 1) + "_low";
  if (key.ends_with('+')) return key.substr(0, key.size() - 1) + "_high";
  return key == "from" || key == "in" ? key + "_" : key;
}

// A JSON string is also one of Python.
std::string python_string(const std::string& text) { return Json(text).dump(); }

std::string annotation_of(const Type& type) {
  std::vector<std::string> parts(type.parts.size());
  std::ranges::transform(type.parts, parts.begin(),
                         [](const TypePtr& part) { return annotation_of(*part); });
  std::ranges::transform(type.choices, std::back_inserter(parts), python_string);
  switch (type.kind) {
    case Type::Kind::number:
      return "Number";
    case Type::Kind::integer:
      return "Integer";
    case Type::Kind::flag:
      return "bool";
    case Type::Kind::text:
      return type.subject == Subject::file ? "File" : "str";
    case Type::Kind::choice:
      return fmt::format("Literal[{}]", fmt::join(parts, ", "));
    case Type::Kind::list:
      return fmt::format("Items[{}]", parts[0]);
    case Type::Kind::map:
      return fmt::format("Mapping[str, {}]", parts[0]);
    case Type::Kind::either:
      return fmt::to_string(fmt::join(parts, " | "));
    case Type::Kind::record:
      break;
  }
  return class_name(type.title);
}

std::string class_of(const std::string& name, const std::string& base, const std::string& help,
                     const std::vector<Key>& keys) {
  std::string text =
      fmt::format("\n\n@dataclass(kw_only=True, repr=False)\nclass {}({}):\n    {}\n", name, base,
                  python_string(help));
  for (const Key& key : keys) {
    const std::string initial = key.default_json.empty() ? "" : " Default: " + key.default_json;
    text += fmt::format(
        "    {}: {}{}\n    {}\n", attribute_name(key.name), annotation_of(*key.type),
        key.required ? "" : " | None = None",
        python_string(fmt::format("{} ({}){}", key.help, describe(*key.type), initial)));
  }
  return text;
}

}  // namespace

std::string scene_classes() {
  std::string text = R"("""The parts of a scene, as `yeescope schema --python` prints them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from yeescope._record import File, Integer, Items, Number, Record
)";
  for (const Type* record : scene_records()) {
    const std::string name = class_name(record->title);
    text += class_of(name, "Record", record->help, record->keys);
    for (const Variant& variant : record->variants) {
      text += class_of(class_name(variant.name) + name, name, variant.help, variant.keys);
      text += fmt::format("    _tag = ({}, {})\n", python_string(record->tag),
                          python_string(variant.name));
    }
  }
  return text;
}

}  // namespace yeescope
