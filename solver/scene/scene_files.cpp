#include "scene/scene_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "scene/file_bytes.h"
#include "scene/forms.h"

namespace yeescope {
namespace {

using Rename = std::function<std::string(const std::string&)>;

void rename_files(const Type& type, Json& value, const Rename& rename);

void rename_in_keys(const std::vector<Key>& keys, Json& record, const Rename& rename) {
  for (const Key& key : keys) {
    if (record.contains(key.name)) rename_files(*key.type, record[key.name], rename);
  }
}

void rename_files(const Type& type, Json& value, const Rename& rename) {
  using enum Type::Kind;
  if (type.subject == Subject::file && value.is_string()) value = rename(value);
  if (type.kind == either) {
    for (const TypePtr& part : type.parts) rename_files(*part, value, rename);
  }
  if ((type.kind == list && value.is_array()) || (type.kind == map && value.is_object())) {
    for (Json& item : value) rename_files(*type.parts[0], item, rename);
  }
  if (type.kind != record || !value.is_object()) return;
  rename_in_keys(type.keys, value, rename);
  for (const Variant& variant : type.variants) {
    if (value[type.tag] == variant.name) rename_in_keys(variant.keys, value, rename);
  }
}

// Gives each distinct file to `rename` once, however often the scene names it.
void rename_each_file(Json& document, const Rename& rename) {
  std::map<std::string, std::string> renamed;
  rename_files(scene_type(), document, [&](const std::string& file) {
    if (!renamed.contains(file)) renamed[file] = rename(file);
    return renamed[file];
  });
}

std::filesystem::path plain(const std::filesystem::path& file) {
  return std::filesystem::absolute(file).lexically_normal();
}

std::filesystem::path common_folder(const std::vector<std::filesystem::path>& files) {
  std::filesystem::path folder = files.front().parent_path();
  for (const std::filesystem::path& file : files) {
    while (*file.lexically_relative(folder).begin() == "..") folder = folder.parent_path();
  }
  return folder;
}

std::string hash_of(const std::string& bytes) {
  return fmt::format("{:016x}", std::hash<std::string>{}(bytes));
}

// A modulation's expressions are still text, whose meaning rests on the length unit and on the
// parameters that they name.
std::string context_of_expressions(const SceneSpec& spec) {
  std::string words;
  for (const auto& [name, material] : spec.materials) {
    if (!material.modulation) continue;
    words += fmt::format(" {} {} ", material.modulation->profile, material.modulation->phase);
  }
  std::ranges::replace_if(
      words, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  std::string context = words.empty() ? "" : spec.units.length;
  for (const auto& [name, value] : spec.parameters) {
    if (words.find(' ' + name + ' ') == std::string::npos) continue;
    context += fmt::format(" {}={}", name, value);
  }
  return context;
}

}  // namespace

std::string copy_inputs(const Scene& scene, const std::filesystem::path& folder,
                        const IncludedFiles& included) {
  Json document = parse_document(scene.json());
  int count = 0;
  rename_each_file(document, [&](const std::string& file) {
    const std::filesystem::path source = scene.folder() / file;
    // The file of a material that nothing uses need not exist.
    if (!std::filesystem::is_regular_file(source)) return source.string();
    const auto home = std::filesystem::path(kInputsFolder) / std::to_string(count++);
    std::vector<std::filesystem::path> files{plain(source)};
    for (const auto& [including, others] : included) {
      if (plain(including) == files.front()) {
        std::ranges::transform(others, std::back_inserter(files), plain);
      }
    }
    const std::filesystem::path root = common_folder(files);
    for (const std::filesystem::path& each : files) {
      const std::filesystem::path copy = folder / home / each.lexically_relative(root);
      std::filesystem::create_directories(copy.parent_path());
      std::filesystem::copy_file(each, copy, std::filesystem::copy_options::skip_existing);
    }
    return (home / files.front().lexically_relative(root)).string();
  });
  return to_text(document);
}

std::string digest_of(SceneSpec spec) {
  const std::string context = context_of_expressions(spec);
  spec.units = {};
  spec.parameters = {};
  Json document = form::scene().write(spec);
  rename_each_file(document, [](const std::string& file) {
    return hash_of(std::filesystem::is_regular_file(file) ? read_bytes(file) : "");
  });
  return hash_of(to_text(document) + context);
}

}  // namespace yeescope
