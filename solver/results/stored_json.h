// Reading the JSON files of results and checkpoints.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <stdexcept>

#include "scene/file_bytes.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {

/// What `convert` makes of a file's document. Bad JSON, a missing or mistyped member, and any
/// `std::invalid_argument` become an `InputError` that calls the file damaged.
template <class Convert>
auto read_stored(const std::filesystem::path& file, const Convert& convert) {
  const auto damaged = [&](const std::exception& error) {
    return InputError(file.string(), fmt::format("is damaged: {}", error.what()));
  };
  try {
    return convert(Json::parse(read_bytes(file)));
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const std::invalid_argument& error) {
    throw damaged(error);
  }
}

inline void check_format_version(const std::filesystem::path& file, const Json& json, int newest) {
  const int version = json.at("version");
  if (version <= newest) return;
  throw InputError(file.string(),
                   fmt::format("format version {} needs a newer Yeescope; this one reads up to {}",
                               version, newest));
}

}  // namespace yeescope
