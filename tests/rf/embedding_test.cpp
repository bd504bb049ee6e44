// Circuits and networks between two lines give back their own S-parameters.
#include "rf/parts.h"

namespace yeescope::test {
namespace {

using Embedding = OnDevice;
using EmbeddingRules = InFolder;

// A sheet of metal parts two lines of four cells, whose far ends are the ports "in" and "out".
SceneSpec test_fixture() {
  SceneSpec scene = plate_line(4);
  scene.domain.max[2] = 2e-3;
  scene.objects = {{"", Box{{-1, -1, 1e-3}, {1, 1, 1e-3}}, "pec"}};
  scene.ports = {port_at("a", 0), port_at("b", 0), port_at("in", 4), port_at("out", 4)};
  for (const int upper : {1, 3}) {
    auto& gap = std::get<LumpedPort>(scene.ports[upper].type);
    gap.min[2] = 1e-3;
    gap.max[2] = 2e-3;
  }
  return scene;
}

double worst_error(const Result& result, const std::vector<double>& frequencies,
                   const std::function<TwoPort(double)>& network) {
  double worst = 0;
  for (int n = 0; n < 4; ++n) {
    const std::vector<Complex> found = entry_of(result, n % 2 + 1, n / 2 + 1);
    for (std::size_t f = 0; f < frequencies.size(); ++f) {
      worst = std::max(
          worst, std::abs(found.at(f) / delay_of(8, frequencies[f]) - network(frequencies[f])[n]));
    }
  }
  return worst;
}

TEST_P(Embedding, ACircuitGivesBackItsOwnScattering) {
  SceneSpec scene = test_fixture();
  scene.circuits = {{.name = "pi",
                     .file = saved(folder() / "pi.cir", kPiNetlist),
                     .ports = {{"in"}, {"out"}},
                     .probes = {"v(a,b)", "i(l1)"}}};
  const Result result = solve(scene);
  EXPECT_LT(worst_error(result, scene.frequencies, [](double f) { return pi_section(f); }), 1e-3);
  const Table probes = result.table("pi");
  EXPECT_NEAR(std::abs(phasor(probes, "v(a,b)", 1) / phasor(probes, "i(l1)", 1) - Complex(4, 37.7)),
              0, 0.02);
  EXPECT_THAT(result.table("pi_time").csv(), StartsWith("time,in,\"v(a,b)\",i(l1)\n"));
}

TEST_P(Embedding, ANetworkGivesBackItsOwnScattering) {
  for (const double delay : {0.0, 3e-9}) {
    SCOPED_TRACE(delay);
    const auto network = [&](double f) { return pi_section(f, delay); };
    SceneSpec scene = test_fixture();
    scene.networks = {
        {.file = saved(folder() / "pi.s2p", two_port_text(network)), .ports = {"in", "out"}}};
    const Plan planned = plan(scene);
    EXPECT_LT(planned.config().networks.at(0).rms_error, 1e-3);
    const Result result = run(planned, new_path());
    EXPECT_EQ(result.summary().ended_by, Ending::decay);
    EXPECT_LT(worst_error(result, scene.frequencies, network), 3e-3);
    const Table measured = touchstone_beside(result, scene.networks[0].file);
    EXPECT_NEAR(std::abs(entry_of(measured, 2, 1)[0] - network(measured["frequency"][0])[1]), 0,
                1e-12);
  }
}

TEST_F(EmbeddingRules, SlightGainIsTakenOutAndRealGainNeedsConsent) {
  SceneSpec scene = test_fixture();
  const auto with_gain = [&](double gain) {
    const auto network = [=](double f) {
      return TwoPort{0, gain * delay_of(30, f), 0.1 * delay_of(30, f), 0};
    };
    scene.networks[0].file = saved(new_path() / "gain.s2p", two_port_text(network));
    return solve_on_cpu(scene);
  };
  scene.networks = {{.ports = {"in", "out"}}};
  const Result trimmed = with_gain(1.004);
  EXPECT_THAT(trimmed.summary().warnings,
              Contains(AllOf(StartsWith("networks[0]"), HasSubstr("passive"))));
  EXPECT_THAT(trimmed.table("s_quality")["passivity"],
              testing::Each(AllOf(testing::Gt(0.99), testing::Lt(1 + 1e-5))));
  EXPECT_THAT(refusal([&] { with_gain(2); }),
              AllOf(StartsWith("networks[0]"), HasSubstr("allow_active")));
  scene.networks[0].allow_active = true;
  EXPECT_NEAR(std::abs(entry_of(with_gain(2), 2, 1)[1]), 2, 0.01);
  scene.networks[0].ports.pop_back();
  EXPECT_THAT(refusal([&] { with_gain(1); }), HasSubstr("the file has 2 ports"));
}

TEST_F(EmbeddingRules, AResultKeepsTheFilesThatANetlistIncludes) {
  saved(folder() / "models/pi.lib", kPiNetlist);
  SceneSpec scene = test_fixture();
  scene.circuits = {
      {.name = "pi",
       .file = saved(folder() / "deck/top.cir", "* top\n.include ../models/pi.lib\nX1 p q pi\n"),
       .ports = {{"in", "p"}, {"out", "q"}}}};
  const Result first = solve_on_cpu(scene);
  std::filesystem::remove_all(folder() / "models");
  EXPECT_EQ(entry_of(solve_on_cpu(first.scene().spec()), 2, 1), entry_of(first, 2, 1));
  EXPECT_THAT(refusal([&] { solve_on_cpu(scene); }),
              AllOf(StartsWith("circuits[0]"), HasSubstr("top.cir")));
}

TEST_F(EmbeddingRules, ASupplyThatNeverEndsNeedsAnEndForTheRun) {
  SceneSpec scene = plate_line(4);
  scene.frequencies.clear();
  scene.ports = {port_at("feed", 0), port_at("load", 4, 150)};
  scene.circuits = {{.name = "supply",
                     .file = saved(folder() / "dc.cir", "* dc\nV1 s 0 4\nR1 s p 50\n"),
                     .ports = {{"feed", "p"}}}};
  EXPECT_THAT(refusal([&] { solve_on_cpu(scene); }), HasSubstr("never end"));
  scene.run = {.time = 2e-9};
  EXPECT_NEAR(solve_on_cpu(scene).table("supply_time")["v(p)"].back(), 3, 1e-3);
}

YEE_ON_EVERY_DEVICE(Embedding);

}  // namespace
}  // namespace yeescope::test
