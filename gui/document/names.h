// The names of items and parameters, and the texts that refer to them.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "document/schema.h"

namespace yeescope::gui {

/// A map's keys, or the names in a list. An item without one gives an empty name.
std::vector<std::string> names_in(const Json& collection);
/// What a text about a subject may be, with the built-in materials first.
std::vector<std::string> candidates_for(const Json& scene, Subject subject);

/// Hands out names that a collection lacks, each only once.
class UnusedNames {
 public:
  explicit UnusedNames(const Json& collection);
  /// `wanted`, with a number at its end if need be.
  std::string take(const std::string& wanted);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> next_number_;  ///< By stem.
};

inline std::string unused_name(const Json& collection, const std::string& wanted) {
  return UnusedNames(collection).take(wanted);
}

/// Renames an item or a parameter, and whatever refers to it. It returns the new path, and throws
/// `InputError` if the name cannot be had.
JsonPath rename_item(Json& scene, const JsonPath& item, const std::string& name);

/// How a scene in `folder` should name a file.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);
/// Keeps the relative paths of a scene right when it moves to another folder.
void rebase_files(Json& scene, const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace yeescope::gui
