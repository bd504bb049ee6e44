#pragma once

#include <stdexcept>
#include <string>

namespace yeescope {

/// Bad input or an impossible request. It is thrown before the first step.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : place + ": " + cause), place_(place) {}

  /// A JSON path such as `objects[2].radius`, an option such as `--shards`, or a file.
  [[nodiscard]] std::string place() const { return place_.what(); }
  /// The message without its place.
  [[nodiscard]] std::string cause() const {
    const std::size_t before = place().size();
    return std::string(what()).substr(before == 0 ? 0 : before + 2);
  }

 private:
  std::runtime_error place_;  // unlike a string, copies without throwing
};

}  // namespace yeescope
