#include "results/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {

void write_text(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

std::filesystem::path absolute_folder(const std::filesystem::path& folder) {
  if (folder.empty()) throw InputError("-o", "the result folder needs a name");
  return std::filesystem::absolute(folder);
}

void check_disk_space(const std::filesystem::path& folder, double bytes, const std::string& place) {
  const auto free = static_cast<double>(std::filesystem::space(folder).available);
  if (bytes <= free) return;
  throw InputError(place, fmt::format("not enough disk space: this needs {}, and {} is free",
                                      show_bytes(bytes), show_bytes(free)));
}

void flush_file(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  // Some file systems cannot flush a folder, and say so with EINVAL.
  const int error = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL) ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
}

void flush_tree(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && (entry.is_regular_file() || entry.is_directory())) {
      flush_file(entry.path());
    }
  }
  flush_file(folder);
}

void link_tree(const std::filesystem::path& from, const std::filesystem::path& to) {
  using enum std::filesystem::copy_options;
  if (!exists(symlink_status(from))) return;
  std::error_code no_hard_links;
  copy(from, to, recursive | copy_symlinks | create_hard_links, no_hard_links);
  if (no_hard_links) copy(from, to, recursive | copy_symlinks | skip_existing);
}

std::string random_id() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

std::string stored_name(std::size_t number, std::string_view name) {
  constexpr std::size_t kLongest = 48;
  std::string safe(name.substr(0, kLongest));
  for (char& c : safe) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (!plain && c != '-') c = '_';
  }
  return fmt::format("{}-{}", number, safe);
}

}  // namespace yeescope
