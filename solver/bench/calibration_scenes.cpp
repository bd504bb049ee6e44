#include "bench/calibration_scenes.h"

#include <fmt/format.h>

#include "bench/box_scene.h"

namespace yeescope::bench {
namespace {

constexpr int kLayers = 8;

// Dipoles all over it soon fill it with fields, which a GPU moves more slowly than zeros.
BoxScene lit_cube(int size, const std::array<int, 3>& layers = {}) {
  BoxScene box({size, size, size}, layers, 1);
  for (int corner = 0; corner < 8; ++corner) {
    const auto part = [&](int axis) { return (corner >> axis & 1) == 0 ? 0.25 : 0.75; };
    box.spec.sources.push_back(
        {.type = DipoleSource{box.inside(part(0), part(1), part(2)), {1, 1, 0}}});
  }
  return box;
}

std::vector<double> band(int count) {
  std::vector<double> frequencies(count);
  for (int n = 0; n < count; ++n) frequencies[n] = 5e9 + 15e9 * n / count;
  return frequencies;
}

SceneSpec filled(BoxScene box, Material material) {
  material.permittivity = {2, 2, 2};
  box.spec.materials["filling"] = material;
  box.spec.background = "filling";
  return box.spec;
}

SceneSpec with_pole(BoxScene box) {
  box.add_block();
  box.spec.materials["dielectric"].poles = {{LorentzPole{2, 40e9, 1e9}}};
  return box.spec;
}

// Slanting rods cut most segments, and no two alike.
SceneSpec with_rods(BoxScene box) {
  constexpr int kRods = 8;
  box.spec.materials["glass"].permittivity = {3, 3, 3};
  const double radius = box.inside(1, 1, 1)[0] / kRods / 3;
  for (int row = 0; row < kRods; ++row) {
    for (int column = 0; column < kRods; ++column) {
      const double y = (row + 0.3) / kRods;
      const double z = (column + 0.3) / kRods;
      const Cylinder rod{box.inside(0, y, z), box.inside(1, y + 0.05, z + 0.05), radius};
      box.spec.objects.push_back({.shape = rod, .material = "glass"});
    }
  }
  return box.spec;
}

SceneSpec with_current(BoxScene box) {
  box.spec.sources.push_back(
      {.type = CurrentSource{box.inside(0.1, 0.1, 0.1), box.inside(0.9, 0.9, 0.9), {1, 1, 1}}});
  return box.spec;
}

// A wide pulse has the spectra sampled every few steps.
SceneSpec with_spectra(BoxScene box, const Vec3& min, const Vec3& max, int frequencies) {
  box.spec.waveform = {GaussianWaveform{12e9, 12e9}};
  box.spec.monitors.push_back({"spectra", FieldsMonitor{.min = box.inside(min[0], min[1], min[2]),
                                                        .max = box.inside(max[0], max[1], max[2]),
                                                        .frequencies = band(frequencies)}});
  return box.spec;
}

SceneSpec with_probes(BoxScene box) {
  constexpr int kProbes = 20;
  for (int n = 0; n < kProbes; ++n) {
    const ProbeMonitor probe{.position = box.inside((n + 1.0) / (kProbes + 1), 0.4, 0.6),
                             .frequencies = band(2000)};
    box.spec.monitors.push_back({fmt::format("probe {}", n), probe});
  }
  return box.spec;
}

SceneSpec with_snapshots(BoxScene box) {
  box.spec.monitors.push_back({"film", SnapshotsMonitor{.every = 4}});
  return box.spec;
}

SceneSpec with_frames(BoxScene box) {
  box.spec.frames = {.every = 4, .volume_stride = 1};
  return box.spec;
}

}  // namespace

std::vector<CalibrationScene> calibration_scenes(int size, DeviceKind kind) {
  const PlanOptions split{.schedule = Schedule::split};
  const PlanOptions fused{.schedule = Schedule::fused, .steps_per_sweep = 1};
  const PlanOptions two_steps{.steps_per_sweep = 2};
  const int half = size / 2;
  const int thick = std::max(kLayers, size / 8);
  const BoxScene empty = lit_cube(size);
  const BoxScene open = lit_cube(size, {kLayers, kLayers, kLayers});
  const BoxScene middling = lit_cube(half);
  const BoxScene tiny = lit_cube(16);
  std::vector<CalibrationScene> scenes{
      {"vacuum", empty.spec, split},
      {"x and y layers", lit_cube(size, {thick, thick, 0}).spec, split},
      {"z layers", lit_cube(size, {0, 0, kLayers}).spec, split},
      {"filled", filled(empty, {.conductivity = {1e-3, 1e-3, 1e-3}}), split},
      {"poles", filled(middling, {.poles = {{LorentzPole{2, 40e9, 1e9}}}}), split},
      {"tensor", filled(middling, {.permittivity_off_diagonal = {0.2, 0.2, 0.2}}), split},
      {"rods", with_rods(empty), split},
      {"current", with_current(middling), split},
      {"volume spectra", with_spectra(middling, {0, 0, 0}, {1, 1, 1}, 1), split},
      {"plane spectra", with_spectra(middling, {0.5, 0, 0}, {0.5, 1, 1}, 200), split},
      {"spectra across z", with_spectra(middling, {0, 0, 0.5}, {1, 1, 0.5}, 1), split},
      {"snapshots", with_snapshots(lit_cube(size / 4)), split},
      {"frames", with_frames(lit_cube(size / 4)), {.schedule = Schedule::split, .frames = true}},
      {"in cache", lit_cube(size / 4).spec, split},
      {"tiny", tiny.spec, split},
      {"tiny shards", tiny.spec, {.shards = 4, .schedule = Schedule::split}},
      {"probes", with_probes(tiny), split},
      {"fused vacuum", empty.spec, fused},
      {"two steps", empty.spec, two_steps}};
  if (kind == DeviceKind::cpu) return scenes;
  scenes.push_back({"fused layers", open.spec, fused});
  scenes.push_back({"fused in cache", lit_cube(size / 5).spec, fused});
  scenes.push_back({"fused poles", with_pole(open), fused});
  scenes.push_back({"two steps in layers", open.spec, two_steps});
  return scenes;
}

}  // namespace yeescope::bench
