#include <Eigen/Geometry>

#include <bit>
#include <cmath>
#include <cstdint>

#include "formats/stl.h"

namespace yeescope {

std::string stl_file_of(const std::vector<Triangle>& triangles) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::size_t kHeaderBytes = 80;
  std::string bytes = "Yeescope";
  bytes.resize(kHeaderBytes, ' ');
  const auto put = [&](auto value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  put(static_cast<std::uint32_t>(triangles.size()));
  for (const auto& [a, b, c] : triangles) {
    const Eigen::Vector3d origin(a.data());
    const Eigen::Vector3d normal =
        (Eigen::Vector3d(b.data()) - origin).cross(Eigen::Vector3d(c.data()) - origin);
    const double length = std::hypot(normal[0], normal[1], normal[2]);
    for (const double part : normal) put(static_cast<float>(part / length));
    for (const Vec3& corner : {a, b, c}) {
      for (const double coordinate : corner) put(static_cast<float>(coordinate));
    }
    put(std::uint16_t{0});
  }
  return bytes;
}

}  // namespace yeescope
