#include "mesh/averaging.h"

#include "support/solving.h"

namespace yeescope::test {
namespace {

/// A grid of 16 cells of size 1 along each axis, with a material of permittivity 5.
class Meshed {
 public:
  explicit Meshed(std::vector<Object> objects, BoundaryType faces = BoundaryType::pec)
      : scene_{.domain = {{}, {16, 16, 16}},
               .grid = {.step = Vec3{1, 1, 1}},
               .boundaries = {.fallback = {faces}},
               .materials = {{"five", {{5, 5, 5}, {3, 3, 3}, {2, 2, 2}}}},
               .objects = std::move(objects)},
        geometry_(scene_, make_structure(scene_), make_grid(scene_, {}), {}, 1e9) {}

  Response at(Component component, const YeeIndex& index) {
    return averager_.at(geometry_.everything(), component, index);
  }

  /// The volume of the material, from the values for which it is in parallel.
  double volume(Component component) {
    double sum = 0;
    for (int n = 0; n < 16 * 16 * 16; ++n) {
      sum += (at(component, {n / 256, n / 16 % 16, n % 16}).constant - 1) / 4;
    }
    return sum;
  }

 private:
  SceneSpec scene_;
  Geometry geometry_;
  Averager averager_{geometry_};
};

TEST(Averaging, AFlatFaceIsInParallelAlongItAndInSeriesAcrossIt) {
  Meshed mesh({{.shape = Box{{0, 0, 0}, {16, 16, 4.3}}, .material = "five"}});
  EXPECT_NEAR(mesh.at(Component::ex, {3, 3, 4}).constant, 0.8 * 5 + 0.2, 1e-12);
  EXPECT_NEAR(mesh.at(Component::ex, {3, 3, 4}).conductivity, 0.8 * 2, 1e-12);
  const double series = 1 / (0.3 / 5 + 0.7);
  EXPECT_NEAR(mesh.at(Component::ez, {3, 3, 4}).constant, series, 1e-12);
  EXPECT_NEAR(mesh.at(Component::ez, {3, 3, 4}).conductivity, series * series * 0.3 * 2 / 25,
              1e-12);
  EXPECT_NEAR(mesh.at(Component::hx, {3, 3, 4}).constant, 0.3 * 3 + 0.7, 1e-12);
  EXPECT_NEAR(mesh.at(Component::hz, {3, 3, 4}).constant, 1 / (0.8 / 3 + 0.2), 1e-12);
}

TEST(Averaging, ATiltedFaceTakesTheDiagonalOfKottkesTensor) {
  // The end of a huge rod passes through the centre of the cell of Ex(8, 8, 8).
  Meshed mesh({{.shape = Cylinder{{8.5, 8, 8}, {308.5, 408, 8}, 1000}, .material = "five"}});
  const double across = 0.5 / 5 + 0.5;
  EXPECT_NEAR(mesh.at(Component::ex, {8, 8, 8}).constant, 1 / (0.36 * across + 0.64 / 3), 1e-9);
}

TEST(Averaging, KeepsTheVolumeOfCurvedShapesOfAnySize) {
  for (const double radius : {0.05, 0.7, 5.3}) {
    Meshed rod({{.shape = Cylinder{{7.7, 8.2, 0}, {7.7, 8.2, 16}, radius}, .material = "five"}});
    EXPECT_NEAR(rod.volume(Component::ez) / (16 * std::numbers::pi * radius * radius), 1, 0.002)
        << radius;
  }
}

TEST(Averaging, ThePartBehindAPlaneMatchesCounting) {
  const Vec3 size{1, 2, 0.5};
  for (const Vec3& normal : {Vec3{1, 0, 0}, Vec3{0.6, -0.8, 0}, Vec3{2.0 / 7, 3.0 / 7, -6.0 / 7}}) {
    for (const double offset : {-2.0, -0.3, 0.0, 0.4}) {
      constexpr int kSide = 60;
      int behind = 0;
      for (int n = 0; n < kSide * kSide * kSide; ++n) {
        const std::array index{n % kSide, n / kSide % kSide, n / kSide / kSide};
        double height = 0;
        for (int a = 0; a < 3; ++a) {
          height += normal[a] * size[a] * ((index[a] + 0.5) / kSide - 0.5);
        }
        behind += height <= offset ? 1 : 0;
      }
      EXPECT_NEAR(part_behind_plane(size, normal, offset), behind / std::pow(kSide, 3), 0.005);
    }
  }
}

TEST(Averaging, LaterObjectsCoverEarlierOnes) {
  Meshed mesh({{.shape = Box{{2, 2, 2}, {12, 12, 12}}, .material = "pec"},
               {.shape = Box{{4, 4, 4}, {7, 10, 10}}, .material = "five"},
               {.shape = Box{{7, 4, 4}, {10, 10, 10}}, .material = "vacuum"}});
  EXPECT_TRUE(mesh.at(Component::ez, {3, 6, 6}).metal);
  EXPECT_TRUE(mesh.at(Component::ez, {4, 6, 6}).metal) << "the wall of the cavity";
  EXPECT_EQ(mesh.at(Component::ez, {5, 6, 6}).constant, 5);
  EXPECT_NEAR(mesh.at(Component::ez, {7, 6, 6}).constant, 3, 1e-12) << "no wall where the two meet";
}

TEST(Averaging, AMetalSheetHasItsRimSurvivesASubstrateAndCanBeOpened) {
  Meshed mesh({{.shape = Box{{2, 2, 5}, {12, 12, 5}}, .material = "pec"},
               {.shape = Box{{0, 0, 0}, {16, 16, 5}}, .material = "five"},
               {.shape = Box{{6, 6, 5}, {8, 8, 5}}, .material = "vacuum"}});
  EXPECT_TRUE(mesh.at(Component::ex, {3, 12, 5}).metal);
  EXPECT_FALSE(mesh.at(Component::ex, {12, 12, 5}).metal);
  EXPECT_FALSE(mesh.at(Component::ez, {3, 3, 5}).metal);
  EXPECT_TRUE(mesh.at(Component::ex, {6, 6, 5}).metal) << "the rim of the hole";
  EXPECT_NEAR(mesh.at(Component::ex, {6, 7, 5}).constant, 3, 1e-12);
}

TEST(Averaging, WhatTouchesAFaceContinuesThroughItsLayer) {
  Meshed mesh({{.shape = Box{{0, 4, 4}, {15.5, 8, 8}}, .material = "five"},
               {.shape = Box{{0, 10, 10}, {16, 12, 10}}, .material = "pec"}},
              BoundaryType::cpml);
  EXPECT_EQ(mesh.at(Component::ey, {1, 16, 16}).constant, 5);
  EXPECT_EQ(mesh.at(Component::ey, {34, 16, 16}).constant, 1);
  EXPECT_TRUE(mesh.at(Component::ex, {34, 21, 20}).metal);
}

TEST(Averaging, ThePeriodicSeamMixesBothEnds) {
  Meshed mesh({{.shape = Box{{0, 0, 12}, {16, 16, 16}}, .material = "five"}},
              BoundaryType::periodic);
  EXPECT_NEAR(mesh.at(Component::ex, {0, 0, 0}).constant, 3, 1e-12);
}

}  // namespace
}  // namespace yeescope::test
