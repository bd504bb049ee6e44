#include "support/contents.h"
#include "support/layered.h"
#include "support/solving.h"
#include "support/theory.h"

namespace yeescope::test {
namespace {

class Waveforms : public OnDevice {
 protected:
  static SceneSpec probed() {
    const Layered line;
    SceneSpec scene = line.scene();
    scene.monitors = {{"field", ProbeMonitor{line.min(0.03)}},
                      {"trace", TimeProbeMonitor{line.min(0.03)}}};
    return scene;
  }

  static std::vector<std::optional<Waveform>> pulses() {
    return {std::nullopt, Waveform{GaussianWaveform{3e9, 2e9}}, Waveform{RickerWaveform{4e9}},
            Waveform{TableWaveform{{0, 5e-11, 15e-11, 20e-11}, {0, 7, -7, 0}}}};
  }
};

TEST_P(Waveforms, EveryPulseGivesTheSameSpectrumAndTruePhases) {
  SceneSpec scene = probed();
  const Table plain = solve(scene).table("field");
  for (const auto& pulse : pulses()) {
    for (const double phase : {0.0, 180.0, 90.0, -37.0}) {
      scene.waveform = pulse;
      scene.sources[0].phase = phase;
      scene.sources[0].amplitude = 2.5;
      const Table table = solve(scene).table("field");
      for (std::size_t row = 0; row < scene.frequencies.size(); ++row) {
        const Complex ratio = phasor(table, "Ex", row) / phasor(plain, "Ex", row);
        EXPECT_LT(abs(ratio - std::polar(2.5, phase * theory::kTurn / 360)), 1e-4) << phase;
      }
    }
  }
}

TEST_P(Waveforms, AContinuousWaveGivesThePulsesPhasor) {
  SceneSpec scene = probed();
  scene.sources[0].phase = 20;
  const Table pulsed = solve(scene).table("field");
  scene.waveform = {ContinuousWaveform{.frequency = scene.frequencies[1]}};
  scene.run = {.time = 5.3e-9};
  const Table steady = solve(scene).table("field");
  EXPECT_EQ(steady["frequency"], std::vector{scene.frequencies[1]});
  for (const char* name : {"Ex", "Hy"}) {
    EXPECT_LT(abs(phasor(steady, name, 0) / phasor(pulsed, name, 1) - 1.0), 1e-3);
  }
}

TEST_P(Waveforms, SourcesAdd) {
  const Layered line;
  SceneSpec first = probed();
  SceneSpec second = first;
  second.sources = {{.type = CurrentSource{line.min(0.0123), line.max(0.0123), {1, 0, 0}},
                     .amplitude = 3,
                     .phase = 115}};
  SceneSpec both = first;
  both.sources.push_back(second.sources[0]);
  const auto field = [&](const SceneSpec& scene) {
    return phasor(solve(scene).table("field"), "Ex", 0);
  };
  EXPECT_LT(abs((field(first) + field(second)) / field(both) - 1.0), 1e-4);
}

TEST_P(Waveforms, ATimeProbeShowsTheDocumentedGaussianInEAndH) {
  SceneSpec scene = probed();
  scene.waveform = {GaussianWaveform{2e9, 0.7e9}};
  const Table trace = solve(scene).table("trace");
  const double sigma = 1 / (theory::kTurn * 0.7e9);
  std::vector<double> electric;
  std::vector<double> magnetic;
  for (const double time : trace["time"]) {
    const double tau = time - 0.03 / theory::kC - 6 * sigma;
    magnetic.push_back(-0.5 * std::sin(theory::kTurn * 2e9 * tau) *
                       std::exp(-tau * tau / (2 * sigma * sigma)));
    electric.push_back(theory::kEta * magnetic.back());
  }
  EXPECT_LT(relative_difference(electric, trace["Ex"]), 1e-3);
  EXPECT_LT(relative_difference(magnetic, trace["Hy"]), 1e-3);
}

TEST_P(Waveforms, TheDefaultPulseLeavesNoCharge) {
  SceneSpec scene = dipole_scene(6);
  scene.frequencies = {0.1e9, 3e9};
  scene.monitors = {{"trace", TimeProbeMonitor{{0, 0, 0.005}}}};
  scene.run = {.steps = 1500, .precision = Precision::float64};
  const std::vector<double> trace = solve(scene).table("trace")["Ez"];
  EXPECT_LT(std::abs(trace.back()),
            1e-6 * std::abs(std::ranges::max(trace, {}, [](double v) { return std::abs(v); })));
}

TEST_P(Waveforms, AFrequencyThatThePulseLacksIsWarnedOf) {
  SceneSpec scene = probed();
  scene.waveform = {GaussianWaveform{2e9, 0.3e9}};
  EXPECT_THAT(solve(scene).summary().warnings, Contains(HasSubstr("almost nothing at 4e+09 Hz")));
}

TEST_P(Waveforms, ASlowTailAtTheWeakEndOfAWideBandIsWarnedOf) {
  const Layered line;
  SceneSpec scene = probed();
  scene.materials["brine"] = {.permittivity = {4, 4, 4}, .conductivity = {10, 10, 10}};
  scene.objects = {{.shape = Box{line.min(0.005), line.max(0.025)}, .material = "brine"}};
  scene.frequencies = {1e7, 5e9};
  scene.run = {};
  EXPECT_THAT(solve(scene).summary().warnings,
              Contains(StartsWith("run.decay: the pulse is weak at 1e+07 Hz")));
}

YEE_ON_EVERY_DEVICE(Waveforms);

}  // namespace
}  // namespace yeescope::test
