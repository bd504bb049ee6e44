#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace yeescope {

void write_text(const std::filesystem::path& file, std::string_view text);

/// Throws `InputError` for an empty path, which an unset variable in a script gives.
std::filesystem::path absolute_folder(const std::filesystem::path& folder);

/// Throws `InputError` at `place` unless the disk that holds `folder` has room.
void check_disk_space(const std::filesystem::path& folder, double bytes, const std::string& place);

/// Waits until a file or a folder's list is on the disk. Without that, a power cut after a rename
/// could leave a folder of empty files.
void flush_file(const std::filesystem::path& path);
void flush_tree(const std::filesystem::path& folder);
/// Gives a file or folder, if there is one, a second name, without copying where that can be
/// helped.
void link_tree(const std::filesystem::path& from, const std::filesystem::path& to);

/// Sixteen hexadecimal digits, by which the files of one run are told from another's.
std::string random_id();

/// A name that is safe in any file system and in HDF5, and is unique through `number`.
std::string stored_name(std::size_t number, std::string_view name);

}  // namespace yeescope
