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
    Vec3 normal;
    for (int n = 0; n < 3; ++n) {
      const int u = (n + 1) % 3;
      const int v = (n + 2) % 3;
      normal[n] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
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
