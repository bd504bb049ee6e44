#include <random>

#include "mesh/geometry.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

/// A domain 8 wavelengths wide, in which vacuum asks for cells of 1.
class Automatic : public testing::Test {
 protected:
  static constexpr double kFrequency = 299792458.0 / 20;

  void add(const ShapeSpec& shape, const std::string& material, const std::string& name = "") {
    scene_.objects.push_back({name, shape, material});
  }
  [[nodiscard]] std::vector<double> lines(int axis) const {
    return make_automatic_mesh(scene_, make_structure(scene_.objects),
                               {kFrequency / 2, kFrequency})[axis]
        .lines;
  }
  [[nodiscard]] double cell_at(int axis, double x) const {
    const std::vector<double> all = lines(axis);
    const auto above = std::ranges::upper_bound(all, x);
    return *above - *std::prev(above);
  }
  [[nodiscard]] auto lines_in(int axis, double low, double high) const {
    return std::ranges::count_if(lines(axis),
                                 [&](double x) { return x > low - 1e-9 && x < high + 1e-9; });
  }
  [[nodiscard]] PlanConfig config() const {
    return Plan(Scene(scene_), {.devices = {"cpu"}}).config();
  }

  SceneSpec scene_{.domain = {{-80, -20, -20}, {80, 20, 20}},
                   .frequencies = {kFrequency},
                   .materials = {{"glass", {.permittivity = {4, 4, 4}}},
                                 {"dense", {.permittivity = {16, 1, 1}}},
                                 {"unused", {.permittivity = {99, 99, 99}}}},
                   .sources = {{.type = DipoleSource{{70, 15, 15}, {0, 0, 1}}}}};
};

TEST_F(Automatic, EachMaterialHasItsOwnCellsAndLinesOnItsFaces) {
  add(Box{{-50.3, -5, -5}, {-40.3, 5, 5}}, "glass");
  add(Box{{20.1, -5, -5}, {30.1, 5, 5}}, "dense");
  EXPECT_NEAR(cell_at(0, -45), 0.5, 1e-9);
  EXPECT_NEAR(cell_at(0, 25), 0.25, 1e-9);
  EXPECT_NEAR(cell_at(0, 0), 0.99, 0.0101);
  EXPECT_THAT(lines(0), testing::IsSupersetOf({-50.3, -40.3, 20.1, 30.1}));
  EXPECT_THAT(config().time_step_cause, HasSubstr("the wavelength in dense"));
  EXPECT_THAT(config().warnings, testing::IsEmpty());
}

TEST_F(Automatic, MetalIsRefinedAtItsEdgesAndNotInItsBulk) {
  scene_.materials["copper"] = {.conductivity = {6e7, 6e7, 6e7}};
  for (const char* metal : {"pec", "copper"}) {
    scene_.objects = {{"block", Box{{-30, -9, -9}, {30, 9, 9}}, metal}};
    EXPECT_LE(cell_at(0, 30.01), 0.25);
    EXPECT_LE(cell_at(0, -30.01), 0.25);
    EXPECT_GT(cell_at(0, 0), 0.9);
    EXPECT_THAT(config().time_step_cause, HasSubstr(R"(objects[0] "block")"));
  }
  scene_.objects = {{"", Box{{-99, -99, 3.3}, {99, 99, 3.3}}, "pec"}};
  EXPECT_THAT(lines(2), Contains(3.3));
  EXPECT_GT(cell_at(2, 3.31), 0.9) << "an endless plane has no edge";

  // An index of about 6i: the skin is resolved, and the inside is not.
  scene_.materials["gold"] = {.poles = {{DrudePole{6 * kFrequency, kFrequency / 50}}}};
  scene_.objects = {{"", Box{{-30, -99, -99}, {30, 99, 99}}, "gold"}};
  EXPECT_LT(cell_at(0, 29.99), 1 / 5.9);
  EXPECT_GT(cell_at(0, 0), 0.9);
}

TEST_F(Automatic, ThinLayersAndGapsAreResolvedAndFoilIsASheet) {
  add(Box{{-20, -9, 0}, {20, 9, 0.2}}, "glass");
  add(Box{{-20, -9, -0.01}, {20, 9, 0}}, "pec");
  add(Box{{-9, -2, 0.2}, {9, -0.005, 0.21}}, "pec", "left");
  add(Box{{-9, 0.005, 0.2}, {9, 2, 0.21}}, "pec", "right");
  EXPECT_THAT(lines(2), testing::IsSupersetOf({0.0, 0.2}));
  EXPECT_GE(lines_in(2, 0, 0.2), 3);
  EXPECT_EQ(lines_in(2, 0.2, 0.21), 1);
  EXPECT_THAT(lines(1), testing::IsSupersetOf({-0.005, 0.005}));
  EXPECT_THAT(config().warnings, Contains(HasSubstr("becomes a sheet at z = 0.2 m")));
  EXPECT_THAT(config().time_step_cause,
              AllOf(HasSubstr("along y"), HasSubstr("the edges of objects[2] \"left\"")));
}

TEST_F(Automatic, NearlyCoincidentFacesShareALineAndLoseNothing) {
  add(Box{{-30, -9, 1}, {10, -3, 1}}, "pec");
  add(Box{{-30, 3, 1 + 1e-5}, {10.01, 9, 1 + 1e-5}}, "pec");
  add(Box{{-30.01, 12, 1}, {9.99, 18, 1}}, "pec");
  add(Box{{-29.9, -9, -9}, {10.1, 9, 1}}, "glass");
  EXPECT_EQ(lines_in(0, 9.95, 10.05), 1);
  EXPECT_EQ(lines_in(2, 0.95, 1.05), 1);
  EXPECT_THAT(config().warnings,
              testing::ElementsAre(HasSubstr("objects[1]: it is moved by 1e-05 m")));

  // The strip that stops short of the shared line still reaches it.
  scene_.objects = {{"", Box{{-30, -9, 1}, {-10, -3, 1}}, "pec"},
                    {"", Box{{-30, 3, 1}, {-10.01, 9, 1}}, "pec"}};
  const Geometry geometry = make_geometry(scene_, {kFrequency, kFrequency});
  const Grid& grid = geometry.grid();
  const YeeIndex rim{grid[0].lines_in({-10, -10}).begin, grid[1].cell_at(6),
                     grid[2].lines_in({1, 1}).begin};
  EXPECT_TRUE(geometry.is_metal(geometry.everything(), 1, rim));
  EXPECT_FALSE(geometry.is_metal(geometry.everything(), 1, {rim[0] + 1, rim[1], rim[2]}));
}

TEST_F(Automatic, RefinementBoxesAndTheLeastStepAreObeyed) {
  scene_.grid.refine = {{{1, 1, 1}, {3, 3, 3}, {0.1, 0.2, 5}}};
  EXPECT_EQ(lines_in(0, 1, 3), 21);
  EXPECT_EQ(lines_in(1, 1, 3), 11);
  EXPECT_THAT(config().time_step_cause, HasSubstr("grid.refine[0]"));
  scene_.grid.refine[0].step[0] = 1e-9;
  EXPECT_THAT(refusal([&] { return lines(0); }),
              HasSubstr("grid.refine[0] makes 2e+09 cells along x"));

  scene_.grid = {.min_step = 0.5};
  add(Box{{-9, -9, 0}, {0, 9, 0}}, "pec");
  add(Box{{0.1, -9, 0}, {9, 9, 0}}, "pec");
  EXPECT_EQ(lines_in(0, -0.3, 0.4), 1);
}

TEST_F(Automatic, ListedLinesAreKeptAndAThinPeriodIsOneCell) {
  scene_.grid.z = {-20, 1, 20};
  scene_.boundaries.y = Boundary{BoundaryType::periodic};
  scene_.domain.min[1] = 0;
  scene_.domain.max[1] = 0.1;
  add(Box{{0, 0, 1}, {5, 0.1, 1}}, "pec");
  add(Cylinder{{-20, 0, 0}, {-20, 0.1, 0}, 4}, "glass");
  const Grid grid = make_geometry(scene_, {kFrequency, kFrequency}).grid();
  EXPECT_EQ(grid[1].cells(), 1);
  EXPECT_EQ(grid[2].physical_cells().size(), 2);
}

TEST_F(Automatic, ThousandsOfDielectricFacesDoNotMakeThousandsOfLines) {
  std::mt19937 random(4);
  std::uniform_real_distribution<double> place(-20, 16);
  for (int n = 0; n < 2000; ++n) {
    const Vec3 min{3 * place(random), place(random), place(random)};
    add(Box{min, min + Vec3{3, 2, 4}}, "glass");
  }
  EXPECT_LT(lines(0).size(), 3 * 160 / 0.5);
}

TEST_F(Automatic, RandomScenesKeepTheGradingAndTheirMirrorSymmetry) {
  std::mt19937 random(11);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 60; ++trial) {
    scene_.objects.clear();
    scene_.grid.grading = between(1.1, 2);
    scene_.boundaries.y = Boundary{trial % 2 == 0 ? BoundaryType::periodic : BoundaryType::cpml};
    for (int n = 0; n < (trial == 0 ? 1500 : trial / 3 + 1); ++n) {
      const Vec3 min{between(-6, 6), between(-20, 18), between(-20, 18)};
      const Vec3 sides{std::exp(between(-5, 3)), std::exp(between(-3, 3)),
                       n % 4 == 0 ? 0 : between(0, 9)};
      const char* material = std::array{"pec", "glass", "dense", "pec"}[n % 4];
      add(n % 7 == 6 ? ShapeSpec(Sphere{min, sides[1]}) : Box{min, min + sides}, material);
      scene_.objects.push_back(scene_.objects.back());
      scene_.objects.back().transform.scale[0] = -1;
    }
    const AutomaticMesh mesh =
        make_automatic_mesh(scene_, make_structure(scene_.objects), {kFrequency, kFrequency});
    const std::vector<double>& x = mesh[0].lines;
    for (std::size_t n = 0; n < x.size(); ++n) ASSERT_NEAR(x[n], -x.rbegin()[n], 1e-7) << trial;
    for (int a = 0; a < 3; ++a) {
      std::vector<double> at = mesh[a].lines;
      if (a == 1 && trial % 2 == 0) at.push_back(at[1] + 40);
      for (std::size_t n = 2; n < at.size(); ++n) {
        const auto [small, large] = std::minmax({at[n] - at[n - 1], at[n - 1] - at[n - 2]});
        ASSERT_LE(large, scene_.grid.grading * small * (1 + 1e-5)) << trial;
        ASSERT_LE(large, 1 + 1e-5) << trial;
      }
    }
  }
}

}  // namespace
}  // namespace yeescope::test
