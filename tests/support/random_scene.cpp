#include "support/random_scene.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "support/random_media.h"
#include "support/random_metal.h"

namespace yeescope::test {
namespace {

class SceneDice {
 public:
  SceneDice(unsigned seed, const std::array<int, 3>& cells) : random_(seed) {
    scene_.grid = {.x = lines(cells[0]), .y = lines(cells[1]), .z = lines(cells[2])};
    scene_.domain = {{scene_.grid.x.front(), scene_.grid.y.front(), scene_.grid.z.front()},
                     {scene_.grid.x.back(), scene_.grid.y.back(), scene_.grid.z.back()}};
    // The seed itself steps through the kinds of face, so that a few scenes cover them all.
    Boundaries& faces = scene_.boundaries;
    roll_faces(seed, faces.x_low, faces.x_high);
    roll_faces(seed / 2 + 1, faces.y_low, faces.y_high);
    roll_faces(seed / 3 + seed + 2, faces.z_low, faces.z_high);
    roll_objects();
    roll_sources_and_monitors();
    scene_.frequencies = {11e9, 17e9, 20e9};
    // A short pulse, sampled every step or every few. Only a continuous wave keeps phases prompt.
    if (seed % 3 == 0) {
      scene_.waveform = {TableWaveform{{0, 1e-11, 3e-11, 4e-11}, {0.3, 1, -1, 0}}};
    } else if (seed % 3 == 1) {
      scene_.waveform = {RickerWaveform{14e9}};
    } else {
      scene_.waveform = {ContinuousWaveform{.frequency = 20e9, .ramp = 0.2}};
      for (Source& source : scene_.sources) source.phase = between(-180, 180);
    }
    scene_.run = {.steps = 71 + seed % 2,
                  .precision = seed % 4 == 3 ? Precision::float64 : Precision::float32,
                  .save_fields = true};
  }

  SceneSpec take() && { return std::move(scene_); }

 private:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
  }
  Vec3 triple(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  Vec3 point() {
    const auto& [min, max] = scene_.domain;
    return {between(min[0], max[0]), between(min[1], max[1]), between(min[2], max[2])};
  }
  Vec3 point_at(double x) {
    Vec3 anywhere = point();
    anywhere[0] = x;
    return anywhere;
  }
  Region region() {
    Region box{point(), point()};
    for (int a = 0; a < 3; ++a) {
      if (box.min[a] > box.max[a]) std::swap(box.min[a], box.max[a]);
    }
    return box;
  }

  std::vector<double> lines(int cells) {
    std::vector<double> made{between(-5e-3, 5e-3)};
    for (int n = 0; n < cells; ++n) made.push_back(made.back() + between(0.7e-3, 1.3e-3));
    return made;
  }

  void roll_faces(unsigned kind, std::optional<Boundary>& low, std::optional<Boundary>& high) {
    using enum BoundaryType;
    constexpr std::array kPairs{std::array{cpml, cpml}, std::array{periodic, periodic},
                                std::array{pmc, cpml}, std::array{pec, pmc}, std::array{cpml, pec}};
    const auto face = [&](BoundaryType type) {
      if (type != cpml) return Boundary{type};
      constexpr std::array kAbsorbing{cpml, cpml, cpml, stable_pml, absorber, mur};
      const auto roll = random_();
      const BoundaryType absorbing = kAbsorbing[roll / 8 % kAbsorbing.size()];
      return absorbing == mur ? Boundary{mur} : Boundary{absorbing, 2 + roll % 8};
    };
    low = face(kPairs[kind % kPairs.size()][0]);
    high = face(kPairs[kind % kPairs.size()][1]);
  }

  void roll_objects() {
    scene_.materials = {{"glass", {.permittivity = triple(1.5, 5)}},
                        {"lossy", {.permittivity = triple(1, 3), .conductivity = triple(0, 4)}},
                        {"ferrite", {.permeability = triple(1, 3)}}};
    const Region block = region();
    const auto& [min, max] = scene_.domain;
    const double line = scene_.grid.x[1 + random_() % (scene_.grid.x.size() - 2)];
    scene_.objects = {
        {.shape = Box{block.min, block.max}, .material = "lossy"},
        {.shape = Sphere{point(), between(2e-3, 6e-3)}, .material = "glass"},
        {.shape = Cylinder{point(), point(), between(1e-3, 2e-3)}, .material = "ferrite"},
        {.shape = Box{{line, min[1], min[2]}, {line, scene_.grid.y[1], max[2]}},
         .material = "pec"}};
  }

  void add_monitor(decltype(Monitor::type) type) {
    scene_.monitors.push_back({"m" + std::to_string(scene_.monitors.size()), std::move(type)});
  }

  void roll_sources_and_monitors() {
    const std::vector<double>& x = scene_.grid.x;
    const auto& [min, max] = scene_.domain;
    for (std::size_t n = 0; n < x.size(); ++n) {
      const double inside = n + 1 < x.size() ? between(x[n], x[n + 1]) : between(x[0], x[n]);
      for (const double at : {x[n], inside}) {
        scene_.sources.push_back({.name = "s" + std::to_string(scene_.sources.size()),
                                  .type = DipoleSource{point_at(at), triple(-1, 1)},
                                  .amplitude = between(1e-6, 2e-6)});
        add_monitor(ProbeMonitor{point_at(at)});
        add_monitor(FluxMonitor{{at, min[1], min[2]}, {at, max[1], max[2]}});
      }
      add_monitor(TimeProbeMonitor{point_at(x[n])});
    }
    const Region volume = region();
    const Region box = region();
    const Vec3 corner = point();
    scene_.sources.push_back(
        {.type = CurrentSource{volume.min, volume.max, triple(-1, 1)}, .amplitude = 100});
    scene_.sources.push_back(
        {.type = CurrentSource{
             {min[0], min[1], corner[2]}, {max[0], max[1], corner[2]}, triple(-1, 1)}});
    add_monitor(FluxMonitor{box.min, box.max, {13e9}});
    add_monitor(EmissionMonitor{"s3"});
    add_monitor(TimeFluxMonitor{box.min, box.max, 10});
    add_monitor(SnapshotsMonitor{Vec3{min[0], min[1], corner[2]},
                                 Vec3{max[0], max[1], corner[2]},
                                 {Component::ex, Component::hz},
                                 23});
    add_monitor(MaterialMonitor{.stride = 2});
    add_monitor(FieldsMonitor{.frequencies = {12e9}});
    add_monitor(FieldsMonitor{Vec3{corner[0], min[1], min[2]}, Vec3{corner[0], max[1], max[2]}});
  }

  std::mt19937 random_;
  SceneSpec scene_;
};

// It is centred, so that the scene may be given planes of symmetry.
void add_random_design(SceneSpec& scene) {
  Design design{
      .name = "design", .materials = {"vacuum", "designed"}, .pixels = {3, 2, 2}, .density = 0.3};
  for (int a = 0; a < 3; ++a) {
    design.min[a] = std::lerp(scene.domain.min[a], scene.domain.max[a], 0.35);
    design.max[a] = std::lerp(scene.domain.min[a], scene.domain.max[a], 0.65);
  }
  scene.materials["designed"] = {.permittivity = {2, 3, 4}, .conductivity = {1, 0, 2}};
  scene.designs = {design};
}

}  // namespace

SceneSpec random_scene(unsigned seed, const std::array<int, 3>& cells) {
  SceneSpec scene = SceneDice(seed, cells).take();
  // The other scenes are left free to take two steps a sweep.
  if (seed % 7 == 1 || seed % 7 == 3 || seed % 7 == 4) add_random_poles(scene, seed);
  if (seed % 7 == 1 || seed % 7 == 4) add_random_metal(scene, seed);
  if (seed % 7 == 3 || seed % 7 == 5) add_random_coupling(scene, seed, seed % 2 == 1);
  if ((seed % 7 == 2 || seed % 7 == 4) && std::ranges::min(cells) >= 5) add_random_design(scene);
  return scene;
}

}  // namespace yeescope::test
