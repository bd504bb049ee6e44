// What a design means in a plain run, and what goals mean.
#include <fstream>
#include <numeric>

#include "support/contents.h"
#include "support/design_scenes.h"
#include "support/room_scenes.h"
#include "support/slab_theory.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Designs : public InFolder {
 protected:
  static DesignProblem problem_of(const SceneSpec& scene) {
    return DesignProblem(Plan(Scene(scene), {.devices = {"cpu"}, .threads = 1, .gradients = true}));
  }
  static std::vector<double> goals_of(const SceneSpec& scene) {
    DesignProblem problem = problem_of(scene);
    return problem.evaluate(problem.density(), {.gradient = false}).goals;
  }
  static double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }
  std::string file_with(const std::string& text) {
    const std::filesystem::path file = new_path();
    std::ofstream(file) << text;
    return file;
  }
  static std::string refusal_of(const SceneSpec& scene) {
    return refusal([&] { problem_of(scene); });
  }
};

TEST_F(Designs, AGreySlabIsOneOfTheBlendedMaterial) {
  const Layered line;
  SceneSpec scene =
      with_slab(line, {.permittivity = {6, 6, 6}, .conductivity = {0.4, 0.4, 0.4}}, 0.02, 0.03);
  scene.objects.clear();
  scene.designs = {{"grey", line.min(0.02), line.max(0.03), {"vacuum", "slab"}, {1, 1, 1}, 0.4}};
  const Table table = solve_on_cpu(scene).table("field");
  for (std::size_t row = 0; row < table["frequency"].size(); ++row) {
    const double f = table["frequency"][row];
    const Complex expected =
        behind_slab({3, 0.16 / (theory::wavenumber(f) / theory::kEta)}, 1, 0.01, f);
    EXPECT_LT(std::abs(phasor(table, line.electric_name(), row) / expected - 1.0), 0.01) << f;
  }
}

TEST_F(Designs, AFullOrEmptyOneIsAPlainBoxEvenOffTheGrid) {
  for (const int density : {0, 1}) {
    SceneSpec scene = open_design_box();
    scene.objects.erase(scene.objects.begin());
    scene.monitors.push_back({"mesh", MaterialMonitor{}});
    scene.designs[0].density = density;
    const Result designed = solve_on_cpu(scene);
    const Design design = std::exchange(scene.designs, {})[0];
    scene.objects.push_back({"", Box{design.min, design.max}, design.materials[density]});
    const Contents plain = contents_of(solve_on_cpu(scene));
    for (const auto& [name, values] : contents_of(designed)) {
      EXPECT_LT(relative_difference(plain.at(name), values), 1e-9) << name;
    }
  }
}

TEST_F(Designs, TheFilterIsAConeAndTheProjectionATanh) {
  SceneSpec scene = closed_design_box();
  scene.designs[0].pixels = {8, 1, 1};
  scene.designs[0].filter_radius = 2e-3;
  scene.designs[0].threshold = 0.4;
  const DesignProblem problem = problem_of(scene);
  const std::vector<double> density{1, 0, 0, 0, 1, 0, 0, 0};
  const std::vector<double> smooth{2.0 / 3, 0.25, 0, 0.25, 0.5, 0.25, 0, 0};
  EXPECT_LT(relative_difference(smooth, problem.meshed(density)), 1e-12);
  EXPECT_NEAR(problem.meshed(density, 5)[4],
              (std::tanh(2) + std::tanh(0.5)) / (std::tanh(2) + std::tanh(3)), 1e-12);
  EXPECT_THAT(problem.meshed(density, INFINITY), testing::ElementsAre(1, 0, 0, 0, 1, 0, 0, 0));

  scene.boundaries.x = Boundary{BoundaryType::periodic};
  scene.designs[0].min[0] = 0;
  scene.designs[0].max[0] = 12e-3;
  scene.designs[0].filter_radius = 3e-3;
  EXPECT_NEAR(problem_of(scene).meshed(density)[7], 0.25, 1e-12);
}

TEST_F(Designs, DensitiesAreReadAsPeopleSaveThem) {
  SceneSpec scene = closed_design_box();
  scene.designs[0].pixels = {2, 1, 2};
  for (const char* text : {"0,0.25\n0.5,1", "\xEF\xBB\xBF# by x\r\n0;0,25\r\n0,5;1\r\n\r\n",
                           "0.0e+00 2.5e-01\n5.0e-01 1.0e+00\n", "0\n0.25\n0.5\n1\n"}) {
    scene.designs[0].file = file_with(text);
    EXPECT_THAT(problem_of(scene).density(), testing::ElementsAre(0, 0.25, 0.5, 1)) << text;
  }
  for (const auto& [text, cause] :
       {std::pair{"0,1\n0,2\n", R"(:2: "2" is not a number from 0 to 1)"},
        {"0,1\n0\n", ":2: expected 2 values, found 1"},
        {"0,1,0,1\n", "it has 1 lines, and the design 2 pixels"}}) {
    scene.designs[0].file = file_with(text);
    EXPECT_THAT(refusal_of(scene), AllOf(StartsWith("designs[0].file"), HasSubstr(cause)));
  }
}

TEST_F(Designs, GoalsAreWhatAPlainRunReports) {
  SceneSpec scene = open_design_box();
  scene.monitors[3].type = FieldsMonitor{Vec3{3e-3, 5e-3, 4e-3}, Vec3{5e-3, 5e-3, 4e-3}};
  scene.optimization.goals[3].type = FieldsGoal{"spot", Component::hz};
  Result result = solve_on_cpu(scene);
  const Table near = result.table("near");
  std::vector<double> squares(3);
  for (const char* part : {"Hz_re", "Hz_im"}) {
    const Volume volume = result.read("spot", part, {.frame = 1});
    for (std::size_t n = 0; n < 3; ++n) squares[n] += std::pow(volume.values.at(n), 2);
  }
  const auto expect_goals = [&](const std::vector<double>& expected) {
    const std::vector<double> goals = goals_of(scene);
    for (std::size_t n = 0; n < expected.size(); ++n) {
      EXPECT_NEAR(goals[n] / expected[n], 1, 1e-10) << n;
    }
  };
  expect_goals({(std::norm(phasor(near, "Ez", 0)) + std::norm(phasor(near, "Ez", 1))) / 2,
                result.table("far")["Hx_im"][0], mean_of(result.table("out")["power"]),
                (squares[0] + 2 * squares[1] + squares[2]) / 4});

  scene = design_in_pipe();
  result = solve_on_cpu(scene);
  expect_goals(
      {mean_of(result.table("after")["forward"]), mean_of(result.table("before")["backward_re"])});

  scene = design_in_microstrip();
  const Table s = solve_on_cpu(scene).table("s_parameters");
  expect_goals({(s["re"][0] + s["re"][4]) / 2,
                (std::pow(s["magnitude"][1], 2) + std::pow(s["magnitude"][5], 2)) / 2});
}

TEST_F(Designs, WhatCannotBeMeshedOrDifferentiatedIsRefusedByName) {
  using Change = std::function<void(SceneSpec&)>;
  const auto with_far = [](const Material& material) -> Change {
    return [=](SceneSpec& s) {
      s.designs[0].max[0] = 6e-3;
      s.materials["odd"] = material;
      s.objects.push_back({"", Box{{10e-3, 1e-3, 1e-3}, {11e-3, 2e-3, 2e-3}}, "odd"});
    };
  };
  const std::vector<std::pair<Change, std::string>> cases{
      {with_far({.chi3 = 1e-20}), "materials.odd: a nonlinear material cannot"},
      {with_far({.permittivity = {2, 2, 2}, .modulation = Modulation{1e9, 0.1}}),
       "materials.odd: a modulated"},
      {with_far({.permittivity = {2, 2, 2}, .permittivity_off_diagonal = {0.1, 0, 0}}),
       "materials.odd: a full tensor"},
      {[](SceneSpec& s) { s.designs[0].materials[1] = "resonant"; },
       R"(designs[0].materials[1]: a design cannot blend "resonant", which is dispersive; in the middle)"},
      {[](SceneSpec& s) { s.designs[0].materials[0] = "pec"; },
       "designs[0].materials[0]: a design cannot"},
      {[](SceneSpec& s) { s.materials["ceramic"].permeability[0] = 2; },
       "designs[0].materials: a design cannot blend two"},
      {[](SceneSpec& s) { s.designs[0].min[0] = 0.5e-3; },
       "designs[0]: it must keep a cell clear of the absorbing face x-"},
      {[](SceneSpec& s) {
         s.designs = {s.designs[0], s.designs[0]};
         s.designs[1].name = "twin";
       },
       "designs[1]: it overlaps designs[0]"},
      {[](SceneSpec& s) { s.designs[0].pixels = {1000, 1000, 11}; },
       "designs[0].pixels: the designs have 11000000"},
      {[](SceneSpec& s) { s.designs.clear(); }, "designs: a gradient needs"},
      {[](SceneSpec& s) { s.optimization.goals.clear(); }, "optimization.goals: a gradient needs"},
      {[](SceneSpec& s) { s.sources.clear(); }, "sources: a gradient needs"},
      {[](SceneSpec& s) { s.optimization.goals[0].type = FluxGoal{"oot"}; },
       "optimization.goals[0].monitor: unknown monitor"},
      {[](SceneSpec& s) { s.optimization.goals[0].type = FluxGoal{"near"}; },
       R"(optimization.goals[0].monitor: "near" is not a flux)"},
      {[](SceneSpec& s) { s.optimization.goals[0].type = ProbeGoal{"far"}; },
       "optimization.goals[0].field: the monitor does not record Ez"},
      {[](SceneSpec& s) { s.optimization.goals[0].type = ScatteringGoal{}; },
       "optimization.goals[0]: S-parameters need"},
      {[](SceneSpec& s) { s.optimization.goals[0].frequencies = {19e9}; },
       "optimization.goals[0].frequencies: "},
      {[](SceneSpec& s) { s.optimization.goals[0].in = 1; }, "optimization.goals[0].in: no port 1"},
      {[](SceneSpec& s) {
         s.loads = {{"", {5e-3, 3e-3, 2e-3}, {5e-3, 3e-3, 3e-3}, {0, 0, 1}, {}, 50}};
       },
       "loads[0]: it would change with the density of designs[0]"},
      {[](SceneSpec& s) {
         s.monitors.push_back({"m", ModeMonitor{{5e-3, 0, 0}, {5e-3, 6e-3, 5e-3}}});
       },
       "monitors[4]: it would change with the density"},
      {[](SceneSpec& s) {
         s = closed_design_box();
         s.optimization.method = AdjointMethod::frequency;
       },
       "optimization.method: nothing absorbs"}};
  for (const auto& [change, message] : cases) {
    SceneSpec scene = open_design_box();
    change(scene);
    EXPECT_THAT(refusal_of(scene), StartsWith(message));
  }
}

TEST_F(Designs, BadDensitiesAndPlansAreRefused) {
  DesignProblem problem = problem_of(closed_design_box());
  std::vector<double> density = problem.density();
  density[3] = NAN;
  EXPECT_THAT(refusal([&] { problem.evaluate(density); }), StartsWith("density[3]: nan"));
  density.pop_back();
  EXPECT_THAT(refusal([&] { problem.evaluate(density); }), HasSubstr("31 values"));
  EXPECT_TRUE(problem.evaluate(problem.density()).finished());
  EXPECT_THAT(refusal([&] { run(problem.plan(), new_path()); }), StartsWith("plan"));
  const Plan plain(Scene(closed_design_box()), {.devices = {"cpu"}});
  EXPECT_THAT(refusal([&] { const DesignProblem refused(plain); }), StartsWith("plan"));
}

TEST_F(Designs, SavedShapesSolveAsTheThresholdedDensityDoes) {
  SceneSpec scene = closed_design_box();
  scene.designs[0].pixels = {4, 4, 3};
  const DesignProblem problem = problem_of(scene);
  const std::vector<double> density = uneven_density(48);
  const std::filesystem::path saved = new_path();
  const Scene thresholded = save_design(problem, density, saved);
  EXPECT_EQ(problem_of(thresholded.spec()).density(), problem.meshed(density, INFINITY));
  EXPECT_THAT(refusal([&] { save_design(problem, density, saved); }), HasSubstr("exists already"));

  const auto filled_in = [&](const SceneSpec& spec) {
    std::vector<std::string> materials;
    const MeshedCells meshed = mesh_cells(Plan(Scene(spec), {.devices = {"cpu"}}),
                                          {{{2, 4, 6, 8}, {1, 2, 3, 4}, {1, 2, 3}}});
    materials.reserve(meshed.cells.size());
    for (const MeshedCell& cell : meshed.cells) {
      materials.push_back(meshed.materials[cell.material]);
    }
    return materials;
  };
  std::vector<std::string> expected;
  expected.reserve(48);
  for (std::size_t n = 0; n < 48; ++n) {
    expected.emplace_back(density[(n % 4 * 4 + n / 4 % 4) * 3 + n / 16] > 0.5 ? "ceramic"
                                                                              : "vacuum");
  }
  EXPECT_EQ(filled_in(thresholded.spec()), expected);
  scene.designs.clear();
  scene.objects = {{"", StlImport{saved / "0-lens.stl", "m"}, "ceramic"}};
  EXPECT_EQ(filled_in(scene), expected);
  scene.objects[0].shape =
      GdsiiImport{saved / "0-lens.gds", {{1, 1e-3, 2e-3}, {2, 2e-3, 3e-3}, {3, 3e-3, 4e-3}}};
  EXPECT_EQ(filled_in(scene), expected);
}

TEST_F(Designs, ARoomIsRefused) {
  const Plan room(Scene(small_room()), {.devices = {"cpu"}, .threads = 1});
  EXPECT_THAT(refusal([&] { const DesignProblem problem(room); }), HasSubstr("only fdtd"));
}

}  // namespace
}  // namespace yeescope::test
