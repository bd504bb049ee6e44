#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace yeescope {

/// Throws `InputError`.
std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

/// Throws `InputError` at `place` unless the disk that holds `folder` has room.
void check_disk_space(const std::filesystem::path& folder, double bytes, const std::string& place);

/// A name that is safe in any file system and in HDF5, and is unique through `number`.
std::string stored_name(std::size_t number, std::string_view name);

}  // namespace yeescope
