#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace yeescope {

/// All of a regular file. Throws `InputError` if it cannot be read, or exceeds `most` bytes.
std::string read_bytes(const std::filesystem::path& file, std::size_t most = SIZE_MAX);

/// All of a file or a pipe, or if it has over `most` bytes, only a little more than that.
std::string read_up_to(const std::filesystem::path& file, std::size_t most);

/// Throws `InputError` at `place` for a zero byte, which no text that is read here has.
void check_is_text(std::string_view bytes, const std::string& place);

}  // namespace yeescope
