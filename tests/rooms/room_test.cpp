#include <fstream>

#include "support/contents.h"
#include "support/room_scenes.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Rooms : public OnDevice {};
YEE_ON_EVERY_DEVICE(Rooms);
class RoomInput : public InFolder {};

Room& room_in(SceneSpec& scene) { return scene.room ? *scene.room : scene.room.emplace(); }
RoomSummary report_of(const Result& result) {
  return result.summary().room.value_or(RoomSummary{});
}

// u = G + Σ aₙ jₙ(kr) Pₙ(cos γ), where G = ik/4π Σ (2n + 1) jₙ(kr₀) hₙ(kr) Pₙ(cos γ) beyond the
// source, which is on the z axis.
Complex sphere_series(double k, double admittance, double radius, double source, const Vec3& at) {
  const Complex i(0, 1);
  const double r = std::hypot(at[0], at[1], at[2]);
  const double apart = std::hypot(at[0], at[1], at[2] - source);
  const auto outgoing = [&](unsigned n) {
    return Complex(std::sph_bessel(n, k * radius), std::sph_neumann(n, k * radius));
  };
  Complex u = std::polar(1 / apart, k * apart);
  for (unsigned n = 0; n < 30; ++n) {
    const Complex slope = n / (k * radius) * outgoing(n) - outgoing(n + 1);
    u -= i * k * (2.0 * n + 1) * std::sph_bessel(n, k * source) * std::sph_bessel(n, k * r) *
         std::legendre(n, at[2] / r) * (slope - i * admittance * outgoing(n)) /
         (slope.real() - i * admittance * outgoing(n).real());
  }
  return u / (4 * std::numbers::pi);
}

// kR = π is a resonance of the same sphere with a soft wall, where a single layer alone would fail.
TEST_P(Rooms, ASphereMatchesItsSeries) {
  const double k = std::numbers::pi / 3;
  SceneSpec scene = room_scene(
      {.shape = SphereWall{3}, .source = {0, 0, 0.6}, .patches = 2, .order = 8, .tolerance = 1e-9},
      k);
  const std::vector<Vec3> points{{1, -0.5, 0.3}, {0, 1.8, -2.399}};
  scene.monitors = {{"0", ProbeMonitor{points[0]}}, {"1", ProbeMonitor{points[1]}}};
  scene.run.precision = Precision::float64;
  const Result result = solve(scene);
  const auto error = [&](Complex found, const Vec3& at) {
    return std::abs(found / sphere_series(k, 0.1, 3, 0.6, at) - 1.0);
  };
  for (std::size_t n = 0; n < points.size(); ++n) {
    EXPECT_LT(error(phasor(result.table(std::to_string(n)), "u", 0), points[n]), 1e-6) << n;
  }
  const WallField wall = wall_field(result, 0);
  for (std::size_t n = 0; n < wall.values.size(); n += 37) {
    EXPECT_LT(error(wall.values[n], wall.surface.points[n]), 1e-4) << n;
  }
  EXPECT_LT(report_of(result).energy_balance, 1e-6);
  EXPECT_LT(report_of(result).wall_error.value_or(1), 1e-5);
  EXPECT_LT(report_of(result).interior_error.value_or(1), 1e-6);
}

TEST_P(Rooms, HaveTheSameBitsOnAnyShardsAndThreads) {
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    SceneSpec scene = small_room();
    scene.run.precision = precision;
    const Contents alone = contents_of(solve(scene, {.threads = 1}));
    EXPECT_TRUE(same_bits(alone, contents_of(solve(scene, {.shards = 5, .threads = 2}))));
  }
}

TEST_P(Rooms, AgreeWithTheCpuInDoublePrecision) {
  SceneSpec scene = small_room();
  room_in(scene).tolerance = 1e-12;
  scene.run.precision = Precision::float64;
  const Contents exact = contents_of(solve_on_cpu(scene));
  for (const auto& [precision, bound] :
       {std::pair{Precision::float64, 1e-11}, {Precision::float32, 3e-6}}) {
    scene.run.precision = precision;
    if (!on_gpu() && precision == Precision::float64) continue;
    const Contents found = contents_of(solve(scene));
    for (const char* name : {"wall.u_re.1", "wall.u_im.0", "block.u_re.0", "probe.u_im"}) {
      EXPECT_LT(relative_difference(exact.at(name), found.at(name)), bound) << name;
    }
  }
}

TEST_P(Rooms, TakeTheirOwnNodesBackAsAFileEitherWayRound) {
  SceneSpec scene = room_scene({.shape = EllipsoidWall{{1, 0.9, 0.8}, {0, 2, 0}},
                                .source = {0.1, 2, 0},
                                .patches = 2,
                                .order = 5,
                                .self_test = false},
                               2);
  scene.monitors = {{"probe", ProbeMonitor{{-0.5, 2.2, 0.1}}}};
  const Result exact = solve(scene);
  Table nodes = exact.table("wall_nodes");
  for (const bool reversed : {false, true}) {
    // Reversing the whole list would turn each patch twice.
    for (Column& column : nodes.columns) {
      for (auto row = column.values.begin(); reversed && row != column.values.end(); row += 6) {
        std::reverse(row, row + 6);
      }
    }
    const std::filesystem::path file = new_path();
    std::ofstream(file) << nodes.csv();
    room_in(scene).shape = FileWall{file};
    room_in(scene).patches.reset();
    const Complex found = phasor(solve(scene).table("probe"), "u", 0);
    EXPECT_LT(std::abs(found / phasor(exact.table("probe"), "u", 0) - 1.0), 1e-4);
  }
}

TEST_P(Rooms, AreTheSameAtAnyScale) {
  SceneSpec scene = room_scene({.shape = SphereWall{1}, .patches = 1, .order = 4}, 1);
  scene.monitors = {{"probe", ProbeMonitor{{0.5, 0, 0}}}};
  const Complex usual = phasor(solve(scene).table("probe"), "u", 0);
  room_in(scene).shape = SphereWall{1e-9};
  scene.frequencies = {1e9};
  scene.monitors = {{"probe", ProbeMonitor{{0.5e-9, 0, 0}}}};
  EXPECT_LT(std::abs(1e-9 * phasor(solve(scene).table("probe"), "u", 0) / usual - 1.0), 1e-5);
}

TEST_F(RoomInput, PointsOutsideTheWallHaveNoValue) {
  SceneSpec scene = room_scene({.shape = SphereWall{1}, .patches = 1, .order = 4}, 1);
  scene.grid.step = Vec3{0.4, 0.4, 0.4};
  scene.monitors = {{"all", FieldsMonitor{}},
                    {"none", FieldsMonitor{Vec3{2, 0, 0}, Vec3{3, 0, 0}}}};
  const Result result = solve_on_cpu(scene);
  EXPECT_THAT(result.summary().warnings, testing::ElementsAre(StartsWith("monitors[1]: none")));
  const Volume all = result.read("all", "u_re");
  const auto& [x, y, z] = all.coordinates;
  ASSERT_EQ(all.values.size(), 216);
  for (std::size_t n = 0; n < all.values.size(); ++n) {
    EXPECT_EQ(std::isnan(all.values[n]), std::hypot(x[n % 6], y[n / 6 % 6], z[n / 36]) > 1) << n;
  }
}

TEST_F(RoomInput, GmresThatDoesNotConvergeSaysSo) {
  SceneSpec scene = small_room();
  room_in(scene).most_iterations = 3;
  const Summary summary = solve_on_cpu(scene).summary();
  EXPECT_EQ(summary.ended_by, Ending::divergence);
  EXPECT_THAT(summary.divergence,
              AllOf(HasSubstr("did not converge at 1.5 Hz"), HasSubstr("after 3 iterations")));
  EXPECT_THAT(summary.warnings, Contains(HasSubstr("only the first 1 of 2")));
}

TEST_F(RoomInput, ARunThatIsStoppedAtOnceClaimsNoBalance) {
  const SceneSpec scene = room_scene({.shape = SphereWall{1}, .patches = 1, .order = 4}, 1);
  const Result result = run(Plan(Scene(scene), {.devices = {"cpu"}}), new_path(),
                            {.on_progress = [](const Progress& /*now*/) { return false; }});
  EXPECT_EQ(result.summary().ended_by, Ending::signal);
  EXPECT_TRUE(std::isnan(report_of(result).energy_balance));
}

TEST_F(RoomInput, IsRefusedWithItsPlaceAndCause) {
  const auto with = [](const auto& change) {
    SceneSpec scene = room_scene({.shape = SphereWall{1}, .patches = 2}, 2);
    change(scene, room_in(scene));
    return refusal([&] { (void)Plan(Scene(scene), {.devices = {"cpu"}}); });
  };
  EXPECT_THAT(with([](SceneSpec&, Room& room) { room.source = {0.6, 0, 0.8}; }),
              AllOf(StartsWith("room.source"), HasSubstr("is on the wall")));
  for (const double x : {1.001, 40.0}) {
    EXPECT_THAT(with([&](SceneSpec&, Room& room) { room.source = {x, 0, 0}; }),
                AllOf(StartsWith("room.source"), HasSubstr("is outside the wall")));
  }
  EXPECT_THAT(with([](SceneSpec& scene, Room&) { scene.frequencies = {2, 30}; }),
              AllOf(StartsWith("room.patches"), HasSubstr("too few nodes a wavelength")));
  EXPECT_THAT(with([](SceneSpec&, Room& room) { room.patches = 50; }),
              AllOf(StartsWith("room.patches"), HasSubstr("the limit is 500000")));
  EXPECT_THAT(with([](SceneSpec&, Room& room) { room.admittance = 0; }),
              StartsWith("room.admittance"));
  EXPECT_THAT(with([](SceneSpec& scene, Room&) { scene.run.steps = 5; }),
              AllOf(StartsWith("run.steps"), HasSubstr("no use for")));
  EXPECT_THAT(
      with([](SceneSpec& scene, Room&) { scene.monitors = {{"probe", ProbeMonitor{{0, 2, 0}}}}; }),
      StartsWith("monitors[0].position"));
  const std::filesystem::path file = new_path();
  std::ofstream(file) << "0,0,0\n1,0,1\n0,1,1\n";
  EXPECT_THAT(with([&](SceneSpec&, Room& room) { room = {.shape = FileWall{file}}; }),
              AllOf(StartsWith("room.file"), HasSubstr("3 points")));
}

TEST_F(RoomInput, AWallWithAHoleIsRefused) {
  SceneSpec scene = room_scene({.shape = SphereWall{1}, .patches = 1, .order = 4}, 1);
  Table nodes = solve_on_cpu(scene).table("wall_nodes");
  for (Column& column : nodes.columns) column.values.resize(125);
  const std::filesystem::path file = new_path();
  std::ofstream(file) << nodes.csv();
  scene.room = {.shape = FileWall{file}, .order = 4};
  EXPECT_THAT(refusal([&] { solve_on_cpu(scene); }), HasSubstr("do not make a closed wall"));
}

}  // namespace
}  // namespace yeescope::test
