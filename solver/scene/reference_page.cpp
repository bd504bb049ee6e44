#include <fmt/format.h>

#include "scene/node.h"
#include "scene/records.h"
#include "yeescope/declarations.h"

namespace yeescope {
namespace {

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
  for (const Type* record : scene_records()) {
    page += fmt::format("\n## {}\n\n{}\n{}", record->title, record->help, key_table(record->keys));
    for (const Variant& variant : record->variants) {
      page += fmt::format("\n### `\"{}\": \"{}\"`\n\n{}\n{}", record->tag, variant.name,
                          variant.help, key_table(variant.keys));
    }
  }
  return page;
}

}  // namespace yeescope
