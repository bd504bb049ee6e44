#include "results/files.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {

std::string read_text(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(file.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

void write_text(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

void check_disk_space(const std::filesystem::path& folder, double bytes, const std::string& place) {
  const auto free = static_cast<double>(std::filesystem::space(folder).available);
  if (bytes <= free) return;
  throw InputError(place, fmt::format("not enough disk space: this needs {}, and {} is free",
                                      show_bytes(bytes), show_bytes(free)));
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
