#include "mesh/geometry.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

TEST(GridLines, AStepShrinksToDivideTheDomainUnlessItNearlyDoes) {
  const SceneSpec scene{
      .domain = {{}, {1, 0.3 + 1e-8, 1}},
      .grid = {.step = Vec3{0.3, 0.1, 1}, .z = {1e-8, 0.2, 0.5, 1}},
      .boundaries = {.fallback = {BoundaryType::pec}, .z_high = Boundary{BoundaryType::cpml, 4}}};
  const Grid grid = make_geometry(scene, {}).grid();
  EXPECT_EQ(grid[0].cells(), 4);
  EXPECT_EQ(grid[1].cells(), 3);
  EXPECT_EQ(grid[2].cells(), 7);
  EXPECT_EQ(grid[2].position(Stagger::node, 0), 0);
  EXPECT_EQ(grid[2].position(Stagger::node, 7), 3) << "layers repeat the cell at the face";
}

TEST(GridLines, AThinPeriodOfOneCellDoesNotShortenTheTimeStep) {
  SceneSpec scene = dipole_scene(10);
  const auto time_step = [&] {
    return Plan(Scene(scene), {.devices = {"cpu"}}).config().time_step;
  };
  const double usual = time_step();
  scene.boundaries.y = Boundary{BoundaryType::periodic};
  scene.domain.min[1] = 0;
  scene.domain.max[1] = 1e-5;
  EXPECT_NEAR(time_step() / usual, 1, 1e-9);
}

TEST(GridLines, TheMostSpecificBoundaryWins) {
  SceneSpec scene = dipole_scene(4);
  scene.boundaries = {
      .fallback = {BoundaryType::pmc}, .x = Boundary{BoundaryType::pec}, .x_high = Boundary{}};
  const Grid grid = make_geometry(scene, {}).grid();
  EXPECT_EQ(grid[0].face(0).type, BoundaryType::pec);
  EXPECT_EQ(grid[0].face(1).layers, 10);
  EXPECT_EQ(grid[1].face(1).type, BoundaryType::pmc);
}

}  // namespace
}  // namespace yeescope::test
