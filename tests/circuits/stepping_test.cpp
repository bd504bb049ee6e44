#include <fmt/format.h>

#include "circuits/netlists.h"
#include "support/theory.h"

namespace yeescope::test {
namespace {

class SteppedCircuits : public WithNetlists {
 protected:
  static constexpr double kNanosecondsAStep = 0.002;
  static constexpr int kSteps = 5000;

  /// Compares a probe with a function of nanoseconds, with the ports driven by e = 1 V.
  void expect_trace(const std::string& cards, const std::string& probe, double tolerance,
                    const std::function<double(double)>& exact,
                    const std::vector<CircuitPort>& ports = {}) {
    constexpr double kStep = 1e-9 * kNanosecondsAStep;
    const SteppedNetwork network =
        step_circuit(load(cards, {.ports = ports, .probes = {probe}}), kStep, kSteps * kStep);
    std::vector<double> states;
    states.reserve(network.states.size());
    for (const auto& state : network.states) states.push_back(state.initial);
    double worst = 0;
    for (int step = 0; step < kSteps; ++step) {
      const double time = (step + 0.5) * kStep;
      std::vector<double> in = states;
      in.resize(in.size() + ports.size(), 1);
      for (const auto& source : network.sources) in.push_back(source(time));
      std::vector<double> out(states.size() + ports.size() + 1);
      for (const auto& [row, column, value] : network.matrices[matrix_at(network.epochs, step)]) {
        out.at(row) += value * in.at(column);
      }
      std::copy_n(out.begin(), states.size(), states.begin());
      const double error = std::abs(out.back() - exact(time * 1e9));
      worst = error <= worst ? worst : error;
      ASSERT_TRUE(std::isfinite(worst)) << cards;
    }
    EXPECT_LT(worst, tolerance) << cards;
  }
};

TEST_F(SteppedCircuits, StartFromTheirInitialConditions) {
  const auto decay = [](double t) { return std::exp(-t); };
  expect_trace("C1 a 0 1p ic=1\nR1 a 0 1k", "v(a)", 1.1e-3, decay);
  expect_trace("C1 a 0 1p\nR1 a 0 1k\n.ic v(a)=1", "v(a)", 1.1e-3, decay);
  expect_trace("L1 a 0 1n ic=1\nR1 a 0 1", "i(l1)", 1.1e-3, decay);
  expect_trace("L1 a 0 1n\nC1 a 0 1n ic=1", "v(a)", 1e-4, [](double t) { return std::cos(t); });
}

TEST_F(SteppedCircuits, FollowEachKindOfSource) {
  expect_trace("V1 a 0 PWL(0 0 10n 10)\nR1 a b 1k\nC1 b 0 1p", "v(b)", 1e-5,
               [](double t) { return t - 1 + std::exp(-t); });
  expect_trace("I1 0 a SIN(0 1 100meg 1n 2e8)\nR1 a 0 2", "v(a)", 1e-5, [](double t) {
    return t < 1 ? 0 : 2 * std::exp(-0.2 * (t - 1)) * std::sin(theory::kTurn * 0.1 * (t - 1));
  });
  expect_trace("V1 a 0 PULSE(0 1 0 1n 1n 1n 4n)\nR1 a 0 1", "i(v1)", 1e-9, [](double t) {
    return -std::clamp(1.5 - std::abs(std::fmod(t, 4) - 1.5), 0.0, 1.0);
  });
}

TEST_F(SteppedCircuits, SwitchWhenTheirControlCrosses) {
  expect_trace(
      "V1 a 0 DC 1\nS1 a b c 0 relay\nC1 b 0 1p\nV2 c 0 PWL(0 0 4n 1)\n"
      ".model relay SW(vt=0.5 vh=0.25 ron=1k)",
      "v(b)", 1.1e-3, [](double t) { return t < 3 ? 0 : 1 - std::exp(3 - t); });
}

TEST_F(SteppedCircuits, LoadAPortWithAnyResistance) {
  for (const double ohms : {1e-3, 50.0, 1e6}) {
    const double share = ohms / (ohms + 50);
    expect_trace(fmt::format("R1 p 0 {}", ohms), "v(p)", 1e-12, [&](double) { return share; },
                 {{"p"}});
  }
  expect_trace("C1 p 0 20p", "v(p)", 1e-5, [](double t) { return 1 - std::exp(-t); }, {{"p"}});
}

}  // namespace
}  // namespace yeescope::test
