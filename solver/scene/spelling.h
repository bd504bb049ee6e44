#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace yeescope {

/// Says that `word` is no known `noun`, and which known one is nearest in spelling.
std::string unknown_name(std::string_view noun, std::string_view word,
                         const std::vector<std::string>& known);

template <class Value>
std::vector<std::string> keys_of(const std::map<std::string, Value>& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) keys.push_back(key);
  return keys;
}

}  // namespace yeescope
