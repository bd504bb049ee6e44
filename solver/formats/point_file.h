#pragma once

#include <filesystem>
#include <vector>

#include "yeescope/spec/values.h"

namespace yeescope {

/// A CSV file of x, y and z, perhaps under a line of headings. Throws `InputError`.
std::vector<Vec3> read_points(const std::filesystem::path& file);

}  // namespace yeescope
