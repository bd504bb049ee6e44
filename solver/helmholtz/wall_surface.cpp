#include "helmholtz/enclosure.h"
#include "helmholtz/gauss.h"
#include "scene/present.h"
#include "yeescope/error.h"
#include "yeescope/wall.h"

namespace yeescope {
namespace {

// The nodes stop short of a patch's edges, so it is drawn on an even lattice that reaches them.
template <class PointAt>
Surface tessellate(Index patches, std::uint32_t gaps, const PointAt& point_at) {
  Surface surface;
  for (Index patch = 0; patch < patches; ++patch) {
    for (std::uint32_t i = 0; i <= gaps; ++i) {
      for (std::uint32_t j = 0; j <= gaps; ++j) {
        const auto here = static_cast<std::uint32_t>(surface.points.size());
        surface.points.push_back(point_at(patch, 2.0 * i / gaps - 1, 2.0 * j / gaps - 1));
        if (i == 0 || j == 0) continue;
        surface.triangles.push_back({here - gaps - 2, here - 1, here});
        surface.triangles.push_back({here - gaps - 2, here, here - gaps - 1});
      }
    }
  }
  return surface;
}

}  // namespace

Surface wall_surface(const SceneSpec& scene) {
  const helmholtz::Wall wall(present(scene.room), helmholtz::wavelength_in(scene));
  const auto gaps = static_cast<std::uint32_t>(std::max(1.0, std::sqrt(6000 / wall.patch_count())));
  return tessellate(wall.patch_count(), gaps, [&](Index patch, double u, double v) {
    return wall.in_metres(wall.at(static_cast<int>(patch), u, v).position);
  });
}

WallField wall_field(const Result& result, std::size_t frame) {
  const std::string array(kWallArray);
  const Volume real = result.read(array, "u_re", {.frame = frame});
  const Volume imaginary = result.read(array, "u_im", {.frame = frame});
  const Table nodes = result.table(std::string(kWallNodesTable));
  const auto side = static_cast<int>(real.coordinates[0].size());
  const std::array columns{&nodes["x"], &nodes["y"], &nodes["z"], &real.values, &imaginary.values};
  if (side > helmholtz::kMostSideNodes || std::ssize(real.coordinates[1]) != side ||
      columns[0]->size() != real.values.size() || imaginary.values.size() != real.values.size()) {
    throw InputError(result.folder().string(), "is damaged: its wall and its nodes do not match");
  }
  const helmholtz::Basis basis = helmholtz::basis_of(side - 1);
  WallField field;
  field.surface =
      tessellate(std::ssize(real.coordinates[2]), side, [&](Index patch, double u, double v) {
        std::array<helmholtz::SideValues, 2> along{};
        basis.at(u, along[0]);
        basis.at(v, along[1]);
        std::array<double, columns.size()> sums{};
        for (int n = 0; n < side * side; ++n) {
          const double weight = along[0][n / side] * along[1][n % side];
          for (std::size_t c = 0; c < sums.size(); ++c) {
            sums[c] += weight * (*columns[c])[patch * side * side + n];
          }
        }
        field.values.emplace_back(sums[3], sums[4]);
        return Vec3{sums[0], sums[1], sums[2]};
      });
  return field;
}

}  // namespace yeescope
