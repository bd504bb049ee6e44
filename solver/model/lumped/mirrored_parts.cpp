#include "model/lumped/mirrored_parts.h"

#include <fmt/format.h>

#include "mesh/faces.h"
#include "scene/json_text.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class PartMirror {
 public:
  PartMirror(const SceneSpec& scene, const Grid& grid, int normal)
      : scene_(scene),
        normal_(normal),
        centre_(grid[normal].domain().middle()),
        tolerance_(1e-3 * grid[normal].smallest_cell()) {}

  void check_wires() const {
    const WireFinder finder(scene_.wires);
    for (std::size_t n = 0; n < scene_.wires.size(); ++n) {
      const Wire& wire = scene_.wires[n];
      for (std::size_t p = 0; p + 1 < 2 * wire.points.size(); ++p) {
        const Vec3 point = image_of(0.5 * (wire.points[p / 2] + wire.points[(p + 1) / 2]));
        const auto holds_it = [&](const WirePlace& place) {
          const Wire& other = scene_.wires[place.wire];
          return other.radius == wire.radius && other.conductivity == wire.conductivity &&
                 place.foot.distance < tolerance_;
        };
        if (std::ranges::none_of(finder.feet_of(point, tolerance_), holds_it)) {
          refuse(item_path("wires", n), "wire");
        }
      }
    }
  }

  void check_gaps(std::span<const PlacedGap> gaps) const {
    const std::vector<int> measuring = measuring_ports(scene_);
    const std::vector<int> excited = excited_ports(scene_);
    const auto values = [&](const PlacedGap& placed) {
      if (placed.port >= 0) {
        return LumpedLoad{.resistance = impedance_of(scene_.ports[placed.port])};
      }
      return scene_.loads[scene_.loads.size() - (gaps.data() + gaps.size() - &placed)];
    };
    const auto is_plain = [&](const PlacedGap& placed) {
      return placed.port < 0 || (std::ranges::binary_search(measuring, placed.port) &&
                                 !std::ranges::binary_search(excited, placed.port));
    };
    const BoxTree tree = tree_of(gaps);
    for (const PlacedGap& placed : gaps) {
      if (are_images(placed.gap, placed.gap)) continue;
      if (!is_plain(placed)) {
        throw InputError(placed.path,
                         fmt::format("a port that is excited or bound must be its own mirror image "
                                     "in {}",
                                     symmetry_path(normal_)));
      }
      const auto matches = [&](std::uint32_t n) {
        const PlacedGap& other = gaps[n];
        return are_images(placed.gap, other.gap) && is_plain(other) &&
               parts_of(values(placed)) == parts_of(values(other));
      };
      if (!tree.any_near(cube_about(image_of(placed.gap.ends[0]), 2 * tolerance_), matches)) {
        refuse(placed.path, "port or load");
      }
    }
  }

 private:
  using Parts = std::pair<std::optional<LoadForm>, std::array<std::optional<double>, 3>>;
  static Parts parts_of(const LumpedLoad& load) {
    return {load.form, {load.resistance, load.inductance, load.capacitance}};
  }

  [[nodiscard]] Vec3 image_of(Vec3 point) const {
    point[normal_] = 2 * centre_ - point[normal_];
    return point;
  }

  [[nodiscard]] bool are_images(const Gap& a, const Gap& b) const {
    const auto meets = [&](int end, int other) {
      return norm(image_of(a.ends[end]) - b.ends[other]) < tolerance_;
    };
    return ((meets(0, 0) && meets(1, 1)) || (meets(0, 1) && meets(1, 0))) &&
           norm(size(a.region) - size(b.region)) < tolerance_;
  }

  [[noreturn]] void refuse(const std::string& path, const char* noun) const {
    throw InputError(path, fmt::format("no {} is its mirror image in {}; list the image too", noun,
                                       symmetry_path(normal_)));
  }

  const SceneSpec& scene_;
  int normal_;
  double centre_;
  double tolerance_;
};

}  // namespace

void check_mirrored_parts(const SceneSpec& scene, const Grid& grid,
                          std::span<const PlacedGap> gaps) {
  for (int a = 0; a < 3; ++a) {
    if (!grid[a].mirror()) continue;
    const PartMirror mirror(scene, grid, a);
    mirror.check_wires();
    mirror.check_gaps(gaps);
  }
}

}  // namespace yeescope
