#include "support/rf_board.h"

#include "rf/parts.h"

namespace yeescope::test {

SceneSpec rf_board(double x, const std::filesystem::path& folder) {
  SceneSpec scene{.domain = {{}, {14e-3, 8e-3, 5e-3}},
                  .grid = {.step = Vec3{1e-3, 1e-3, 1e-3}},
                  .boundaries = {.fallback = {BoundaryType::cpml, 3}},
                  .frequencies = {8e9, 12e9}};
  scene.boundaries.z_low = Boundary{BoundaryType::pec};
  scene.waveform = {RickerWaveform{30e9}};
  scene.materials["laminate"] = {.permittivity = {3, 3, 3}, .conductivity = {0.1, 0.1, 0.1}};
  const auto at = [&](double i, double j, double k) {
    return Vec3{(x + i) * 1e-3, j * 1e-3, k * 1e-3};
  };
  scene.objects = {{"", Box{{}, {1, 1, 2e-3}}, "laminate"},
                   {"", Box{at(0, 1, 2), at(4, 6, 2)}, "pec"}};
  const auto post = [&](const char* name, double i, double j, double width = 0) {
    return Port{name, LumpedPort{at(i, j, 0), at(i + width, j, 2), {0, 0, 1}}};
  };
  scene.ports = {post("wide", 0, 1, 3), post("c1", 0, 3),
                 post("c2", 4, 3),      post("n1", 0, 6),
                 post("n2", 3, 6),      {"along", LumpedPort{at(1, 7, 0), at(3, 7, 1), {1, 0, 0}}}};
  scene.loads = {
      {"shared", at(3, 1, 0), at(3, 1, 2), {0, 0, -1}, LoadForm::series, 5, 1e-9, 1e-12}};
  scene.wires = {{"bond", {at(1, 2, 2), at(2.3, 3.4, 4.2), at(5, 7.3, 3.1)}, 5e-5, 1e5}};
  scene.circuits = {
      {.name = "pi", .file = saved(folder / "pi.cir", kPiNetlist), .ports = {{"c1"}, {"c2"}}}};
  scene.networks = {{.file = saved(folder / "pi.s2p",
                                   two_port_text([](double f) { return pi_section(f); }, 15e9)),
                     .ports = {"n1", "n2"}}};
  scene.monitors = {{"gap", TimeProbeMonitor{at(1, 1, 1)}},
                    {"load", TimePortMonitor{"shared"}},
                    {"bond", WireMonitor{"bond"}},
                    {"map", FieldsMonitor{}},
                    {"film", SnapshotsMonitor{.every = 25}},
                    {"power", TimeFluxMonitor{at(2, 0, 0), at(2, 8, 5)}}};
  scene.run = {.steps = 90, .save_fields = true};
  return scene;
}

}  // namespace yeescope::test
