#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace yeescope {

/// Says that `word` is no known `noun`, and which known one is nearest in spelling.
std::string unknown_name(std::string_view noun, std::string_view word,
                         const std::vector<std::string>& known);

}  // namespace yeescope
