#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace yeescope {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t kMaxSceneBytes = std::size_t{64} << 20;

/// Parses a document, which may have comments. A key given twice is an error, since one of its
/// values would be lost. Errors name the JSON path.
Json parse_document(std::string_view text);

/// Indented. Bytes that are not UTF-8 become replacement characters.
std::string to_text(const Json& document);

std::string member_path(const std::string& path, std::string_view key);
std::string item_path(const std::string& path, std::size_t index);

}  // namespace yeescope
