#include <fmt/format.h>

#include <random>

#include "circuits/netlists.h"
#include "support/theory.h"

namespace yeescope::test {
namespace {

class Netlists : public WithNetlists {
 protected:
  static constexpr double kOmega = 1e9;

  /// Between node p and ground.
  std::complex<double> impedance(const std::string& cards, CircuitRequest request = {}) {
    request.ports = {{"p"}};
    const std::complex<double> s = scattering(load(cards, request), kOmega / theory::kTurn)[0];
    return 50.0 * (1.0 + s) / (1.0 - s);
  }
  void expect_impedance(const std::string& cards, std::complex<double> exact) {
    EXPECT_LT(abs(impedance(cards) / exact - 1.0), 1e-9) << cards;
  }
  void expect_refusal(const std::string& cards, const std::string& message) {
    EXPECT_THAT(refusal([&] { impedance(cards); }), HasSubstr(message));
  }
};

TEST_F(Netlists, ReadValuesAsSpiceDoes) {
  expect_impedance("R1 p 0 1MEG", 1e6);
  expect_impedance("r1 P GND 10M ; milli", 0.01);
  expect_impedance("R1 p 0\r\n* between\r\n+ 2.2kOhm m=2 $ two of them\r\n.END\r\nR2 p 0 1", 1100);
  expect_impedance("L1 p 0 0.01\xC2\xB5H", {0, 10});
  expect_impedance("R1 p 0 75Ω", 75);
  expect_impedance("C1 p 0 10pF", {0, -100});
  expect_impedance(".param a = 2*b b=3k\nR1 p 0 {sqrt(a**2)/2 + 1}\n.tran 1n 1u", 3001);
}

TEST_F(Netlists, ExpandSubcircuitsWithTheirParameters) {
  const std::string part =
      ".subckt pair a b params: r=10\n.subckt one x y\nR1 x y {r}\n.ends\n"
      "X1 a mid one\nX2 mid b one\n.ends pair\n";
  expect_impedance(part + "X1 p q pair\nX2 q 0 pair r=30 m=2", 50);
  EXPECT_NEAR(impedance(".param r=1\nR1 p 0 {r}", {.parameters = {{"R", 7}}}).real(), 7, 1e-9);
  const SMatrix s = scattering(load(part, {.parameters = {{"r", 25}}}), 1e6);
  EXPECT_NEAR(s[0].real(), 1.0 / 3, 1e-12);
  EXPECT_NEAR(s[2].real(), 2.0 / 3, 1e-12);
}

TEST_F(Netlists, IncludeFilesAndSectionsBesideTheirOwn) {
  std::filesystem::create_directory(folder() / "My parts");
  write_file(folder() / "My parts/a.inc", ".lib corners.lib slow\nR1 p 0 {r}");
  write_file(folder() / "My parts/corners.lib",
             ".lib fast\n.param r=1\n.endl\n.lib SLOW\n.param r=9\n.endl");
  expect_impedance(R"(.include "My parts\a.inc")", 9);
  expect_refusal(".include part.cir", "includes itself");
  expect_refusal(".include absent.lib", "line 2: \".include\": there is no file");
}

TEST_F(Netlists, NameTheirProbesInUtf8) {
  const Circuit circuit = load("Rü caf\xE9 0 1\nR\\2 caf\xE9 0 1");
  ASSERT_EQ(circuit.probes.size(), 3);
  EXPECT_EQ(circuit.probes[0].name, R"(v(caf\xe9))");
  EXPECT_EQ(circuit.probes[1].name, "i(rü)");
  EXPECT_EQ(circuit.probes[2].name, R"(i(r\2))");
}

TEST_F(Netlists, CoupleInductorsAndControlSources) {
  expect_impedance("L1 p q 10n\nL2 q 0 40n\nK1 L1 L2 0.5", {0, 70});
  expect_impedance("L1 p q 10n\nL2 0 q 40n\nK1 L1 L2 0.5", {0, 30});
  expect_impedance("L1 p 0 10n\nL2 a b 40n\nR1 a b 40\nK1 L1 L2 1", {5, 5});
  expect_impedance("R1 p q 10\nE1 q 0 p 0 0.5", 20);
  expect_impedance("G1 p 0 p 0 0.01", 100);
  expect_impedance("V1 p q 0\nR1 q 0 30\nF1 p 0 V1 2", 10);
  expect_impedance("V1 p q 0\nH1 q 0 V1 33", 33);
}

TEST_F(Netlists, RefusalsNameTheElementAndTheLine) {
  expect_refusal("R1 p 0 1\nD1 p 0 diode", "line 3: \"d1\": a diode is not linear");
  expect_refusal("E1 p 0 value={v(p)*v(p)}", "line 2: \"e1\": a behavioural source");
  expect_refusal("R1 p 0 1\nR2 a b 1\nR3 a b 1", "line 3: node \"a\" is floating");
  expect_refusal("R1 p 0 1\nR2 p typo 1", "line 3: node \"typo\" is floating");
  expect_refusal("R1 p 0 1\nV1 a 0 1\nV2 a 0 2", "the circuit is singular at \"v");
  expect_refusal("R1 p 0 4k7", R"(line 2: "r1": "4k7" is not a number)");
  expect_refusal("R1 p 0 1к", R"("1к" is not a number)");
  expect_refusal("R1 p 0 1\u00A0k", R"("1\xa0k" is not a number)");
  expect_refusal("R1 p 0 1\nR2 p вход 1", R"(node "вход" is floating)");
  expect_refusal(".param a=b b=a\nR1 p 0 {a}", "depends on itself");
  expect_refusal("S1 p 0 p 0 m\n.model m sw", "a switch that the circuit controls");
  expect_refusal("L1 p 0 1\nL2 p 0 1\nL3 p 0 1\nK1 L1 L2 L3 -0.9", "negative energy");
  expect_refusal(".subckt a x\nX1 x a\n.ends\nX1 p a", "contains itself");
  std::string doubling = ".subckt s0 x\nR1 x 0 1\n.ends\nX1 p s40\n";
  for (int n = 0; n < 40; ++n) {
    doubling += fmt::format(".subckt s{0} x\nX1 x s{1}\nX2 x s{1}\n.ends\n", n + 1, n);
  }
  expect_refusal(doubling, "the limit of 20000");
}

TEST_F(Netlists, ADamagedOneIsReadOrRefused) {
  const std::string whole =
      ".param r=2*5\n.subckt s a b params: c=1p\nC1 a b {c} ic=1\nL1 a b 1n\nL2 b 0 1n\nK L1 L2 "
      ".5\n"
      ".ends\nX1 p q s c=2p\nV1 q 0 PULSE(0 1 0 1n 1n 2n 9n)\nF1 p 0 V1 .1\nS1 p 0 q 0 m on\n"
      ".model m sw(vt=.5)\nI1 p 0 PWL(0 0 1n 1) r=0\nR1 p 0 'r'\n.ic v(p)=1\n";
  EXPECT_TRUE(std::isfinite(abs(impedance(whole))));
  std::mt19937 random(8);
  int refusals = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = whole;
    for (int n = 0; n < 2; ++n) text[random() % text.size()] = whole[random() % whole.size()];
    refusals += int(refusal([&] { impedance(text); }).starts_with(folder().string()));
  }
  EXPECT_GT(refusals, 1000);
}

}  // namespace
}  // namespace yeescope::test
