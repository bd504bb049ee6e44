#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "yeescope/spec/values.h"

namespace yeescope {

inline constexpr std::size_t kMaxStlTriangles = 5'000'000;
inline constexpr std::size_t kMaxStlBytes = std::size_t{1} << 30;

using Triangle = std::array<Vec3, 3>;

/// The triangles of a binary or text file, as written; there is at least one. The stored normals
/// are ignored, since many writers leave them zero. Throws `InputError`.
std::vector<Triangle> read_stl(const std::filesystem::path& file);

/// A binary file. Each triangle runs anticlockwise, seen from outside.
std::string stl_file_of(const std::vector<Triangle>& triangles);

}  // namespace yeescope
