#include "bench/cases.h"

#include <cmath>
#include <numbers>

namespace yeescope::bench {
namespace {

constexpr int kCaseLayers = 10;

BoxScene cube(const CaseSize& size, int layers) {
  return {{size.cells, size.cells, size.cells}, {layers, layers, layers}, size.steps};
}

BoxScene vacuum(const CaseSize& size) { return cube(size, 0); }

BoxScene periodic(const CaseSize& size) {
  BoxScene box = vacuum(size);
  const Boundary wrap{BoundaryType::periodic};
  box.spec.boundaries = {.x = wrap, .y = wrap, .z = wrap};
  return box;
}

template <int Layers = kCaseLayers>
BoxScene open_block(const CaseSize& size) {
  BoxScene box = cube(size, Layers);
  box.add_block();
  return box;
}

BoxScene awkward(const CaseSize& size) {
  return open_block({std::max(32, size.cells / 2) + 1, 4 * size.steps, size.scratch});
}

// The block fills a tenth of the cells.
BoxScene dispersive(const CaseSize& size) {
  BoxScene box = open_block(size);
  const double low = (1 - std::cbrt(0.1)) / 2;
  box.spec.objects[0].shape = Box{box.at(low, low, low), box.at(1 - low, 1 - low, 1 - low)};
  box.spec.materials["dielectric"] = {.permittivity = {2, 2, 2},
                                      .poles = {{LorentzPole{2, 40e9, 1e9}}}};
  return box;
}

BoxScene circuit(const CaseSize& size) {
  BoxScene box = open_block(size);
  box.add_circuit(size.scratch);
  return box;
}

// The cells at the faces are twice as wide as those in the middle.
BoxScene graded_sphere(const CaseSize& size) {
  BoxScene box = open_block(size);
  const double side = box.inside(1, 1, 1)[0];
  const int cells = size.cells - 2 * kCaseLayers;
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<double> lines(cells + 1, side);
  for (int n = 0; n < cells; ++n) {
    const double part = 1.0 * n / cells;
    lines[n] = side * (part + std::sin(kTurn * part) / (3 * kTurn));
  }
  box.spec.grid = {.x = lines, .y = lines, .z = lines};
  box.spec.objects[0].shape = Sphere{{side / 2, side / 2, side / 2}, 0.35 * side};
  return box;
}

BoxScene thin_slab(const CaseSize& size) {
  BoxScene box({3 * size.cells, 3 * size.cells, std::max(32, size.cells / 8)},
               {kCaseLayers, kCaseLayers, kCaseLayers}, size.steps);
  box.add_block();
  box.spec.objects[0].shape = Box{box.inside(0, 0, 0.4), box.inside(1, 1, 0.6)};
  return box;
}

BoxScene small_spectrum(const CaseSize& size) {
  BoxScene box({129, 65, 65}, {kCaseLayers, kCaseLayers, kCaseLayers}, 10 * size.steps);
  box.spec.monitors.push_back({"spectrum", FieldsMonitor{.frequencies = {10e9, 15e9}}});
  return box;
}

}  // namespace

std::span<const Case> cases() {
  constexpr Schedule kSplit = Schedule::split;
  static const std::vector<Case> all{
      {"two-pass", periodic, {.schedule = kSplit}},
      {"vacuum", vacuum},
      {"cpml", open_block},
      {"cpml-awkward", awkward},
      {"graded-sphere", graded_sphere},
      {"thin-slab", thin_slab},
      {"small-spectrum", small_spectrum},
      {"cpml-2-shards", open_block, {.shards = 2}},
      {"cpml-ring", open_block, {.ring = true}},
      {"cpml-frames", open_block, {.frames = true}},
      {"cpml-pole", dispersive},
      {"cpml-circuit", circuit},
      {"cpml-circuit-2-shards", circuit, {.shards = 2}},
      {"cpml-split", open_block, {.schedule = kSplit}},
      {"cpml-split-2-shards", open_block, {.shards = 2, .schedule = kSplit}},
      {"cpml-8-layers", open_block<8>}};
  return all;
}

}  // namespace yeescope::bench
