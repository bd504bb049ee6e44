// A design's pixels as CSV: a line for each x, in which z is fastest.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace yeescope {

using PixelCounts = std::array<std::int64_t, 3>;

/// One column of all the values is read too. Throws `InputError`.
std::vector<double> read_density(const std::filesystem::path& file, const PixelCounts& pixels);

std::string density_text(std::span<const double> values, const PixelCounts& pixels);

}  // namespace yeescope
