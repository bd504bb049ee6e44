#include "scene/material_library.h"

#include <nlohmann/json.hpp>

#include "scene/spelling.h"
#include "yeescope/material_fit.h"

namespace yeescope {
namespace {

std::map<std::string, LibraryEntry> read_library() {
  std::map<std::string, LibraryEntry> library;
  const auto index = nlohmann::ordered_json::parse(library_file("library.json"));
  for (const auto& [name, given] : index.items()) {
    LibraryEntry& entry = library[name];
    entry.optical = given.value("optical", entry.optical);
    if (!given.contains("radio")) continue;
    const auto& radio = given["radio"];
    entry.radio = {radio.value("conductivity", 0.0), radio.value("permittivity", 1.0),
                   radio.value("loss_tangent", 0.0), radio.value("frequency", 10e9),
                   radio.value("source", "EMerge's material list")};
  }
  return library;
}

}  // namespace

std::string_view library_file(const std::string& name) {
  static const std::map<std::string_view, std::string_view> files{
#include "material_files.inc"
  };
  return files.at(name);
}

const std::map<std::string, LibraryEntry>& material_library() {
  static const auto library = read_library();
  return library;
}

const std::vector<std::string>& library_material_names() {
  static const auto names = keys_of(material_library());
  return names;
}

}  // namespace yeescope
