#include "scene/file_bytes.h"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "yeescope/error.h"

namespace yeescope {

std::string read_bytes(const std::filesystem::path& file, std::size_t most) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(file.string(), "cannot be read: " + error.message());
  if (size > most) {
    throw InputError(file.string(),
                     fmt::format("it has {} bytes, and the limit is {} MiB", size, most >> 20));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError(file.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

std::string read_up_to(const std::filesystem::path& file, std::size_t most) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream && bytes.size() <= most) {
    stream.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.fail() && !stream.eof()) {
    throw InputError(file.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

void check_is_text(std::string_view bytes, const std::string& place) {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw InputError(place, "it is not UTF-8 text: it has zero bytes, as a file in UTF-16 does");
}

}  // namespace yeescope
