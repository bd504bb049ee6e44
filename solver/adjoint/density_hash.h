#pragma once

#include <fmt/format.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace yeescope {

/// Tells what one evaluation is asked from what another is. It is fit for a file's name.
inline std::string density_hash(std::span<const double> density, std::optional<double> sharpness) {
  const std::string_view bytes(reinterpret_cast<const char*>(density.data()), density.size_bytes());
  return fmt::format("{:016x}-{}", std::hash<std::string_view>{}(bytes), sharpness.value_or(-1));
}

}  // namespace yeescope
