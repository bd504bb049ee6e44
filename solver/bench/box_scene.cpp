#include "bench/box_scene.h"

#include <cmath>

#include "mesh/structure/affine.h"
#include "results/files.h"

namespace yeescope::bench {
namespace {

constexpr double kCell = 1e-3;

}  // namespace

BoxScene::BoxScene(const std::array<int, 3>& cells, const std::array<int, 3>& layers, int steps)
    : cells_(cells), layers_(layers) {
  const auto face = [&](int axis) {
    return layers[axis] > 0 ? Boundary{BoundaryType::cpml, layers[axis]}
                            : Boundary{BoundaryType::pec};
  };
  spec = {.domain = {{}, inside(1, 1, 1)},
          .grid = {.step = Vec3{kCell, kCell, kCell}},
          .boundaries = {.x = face(0), .y = face(1), .z = face(2)},
          .frequencies = {5e9, 10e9, 15e9, 20e9},
          .sources = {{.type = DipoleSource{at(0.52, 0.53, 0.54), {0, 0, 1}}}},
          .monitors = {{"probe", ProbeMonitor{at(0.6, 0.55, 0.45)}}},
          .frames = {.every = 50},
          .run = {.steps = steps}};
}

Vec3 BoxScene::at(double x, double y, double z) const {
  Vec3 point{x, y, z};
  for (int a = 0; a < 3; ++a) point[a] = (std::round(point[a] * cells_[a]) - layers_[a]) * kCell;
  return point;
}

Vec3 BoxScene::inside(double x, double y, double z) const {
  Vec3 point{x, y, z};
  for (int a = 0; a < 3; ++a) {
    point[a] = std::round(point[a] * (cells_[a] - 2 * layers_[a])) * kCell;
  }
  return point;
}

void BoxScene::add_block() {
  constexpr double kLow = 50.0 / 160;
  constexpr double kHigh = 110.0 / 160;
  spec.materials["dielectric"].permittivity = {4, 4, 4};
  spec.objects.push_back(
      {"block", Box{at(kLow, kLow, kLow), at(kHigh, kHigh, kHigh)}, "dielectric"});
}

void BoxScene::add_circuit(const std::filesystem::path& folder) {
  constexpr const char* kFilter = R"(* a low-pass filter of the fifth order
.subckt filter a b
C1 a 0 0.2p
L1 a m 1.3n
C2 m 0 0.64p
L2 m b 1.3n
C3 b 0 0.2p
.ends
)";
  write_text(folder / "filter.cir", kFilter);
  spec.circuits.push_back({.name = "filter", .file = folder / "filter.cir"});
  for (const double x : {0.25, 0.75}) {
    const Vec3 low = at(x, 0.5, 0.25);
    const Vec3 high = low + Vec3{0, 4 * kCell, 2 * kCell};
    for (const double z : {low[2], high[2]}) {
      spec.objects.push_back(
          {"", Box{{low[0] - kCell, low[1], z}, {low[0] + kCell, high[1], z}}, "pec"});
    }
    spec.ports.push_back({x < 0.5 ? "in" : "out", LumpedPort{low, high, {0, 0, 1}}});
    spec.circuits.back().ports.push_back({spec.ports.back().name});
  }
}

}  // namespace yeescope::bench
