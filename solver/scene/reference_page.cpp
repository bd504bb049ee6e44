#include <fmt/format.h>

#include <algorithm>

#include "scene/node.h"
#include "yeescope/declarations.h"

namespace yeescope {
namespace {

// Lists the records that `type` reaches, each once, in order of first use.
void collect_records(const Type& type, std::vector<const Type*>& records) {
  if (type.kind == Type::Kind::record) {
    if (std::ranges::count(records, type.title, &Type::title) > 0) return;
    records.push_back(&type);
  }
  for (const TypePtr& part : type.parts) collect_records(*part, records);
  for (const Key& key : type.keys) collect_records(*key.type, records);
  for (const Variant& variant : type.variants) {
    for (const Key& key : variant.keys) collect_records(*key.type, records);
  }
}

std::string key_table(const std::vector<Key>& keys) {
  if (keys.empty()) return "";
  std::string table = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const Key& key : keys) {
    const std::string initial = key.default_json.empty() ? "" : "`" + key.default_json + "`";
    table += fmt::format("| `{}` | {} | {} | {} |\n", key.name, describe(*key.type),
                         key.required ? "required" : initial, key.help);
  }
  return table;
}

}  // namespace

std::string scene_reference() {
  std::string page =
      "# Scene reference\n\nEvery key of a scene file, as `yeescope schema --markdown` prints it. "
      "[Scenes](scenes.md) explains\nunits, expressions and limits.\n";
  std::vector<const Type*> records;
  collect_records(scene_type(), records);
  for (const Type* record : records) {
    page += fmt::format("\n## {}\n\n{}\n{}", record->title, record->help, key_table(record->keys));
    for (const Variant& variant : record->variants) {
      page += fmt::format("\n### `\"{}\": \"{}\"`\n\n{}\n{}", record->tag, variant.name,
                          variant.help, key_table(variant.keys));
    }
  }
  return page;
}

}  // namespace yeescope
