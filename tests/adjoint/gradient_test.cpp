#include <fmt/format.h>

#include "adjoint/gradient_solver.h"
#include "support/contents.h"
#include "support/design_scenes.h"
#include "support/jittered_device.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class Gradient : public OnDevice {
 protected:
  static DesignProblem problem_of(const SceneSpec& scene, PlanOptions options = {}) {
    options.gradients = true;
    options.threads = 1;
    return DesignProblem(plan(scene, options));
  }

  /// Each pixel's slope is compared with its own size.
  static void expect_central_differences(const SceneSpec& scene,
                                         const std::vector<std::size_t>& pixels,
                                         const PlanOptions& options = {.shards = 2}) {
    const bool single = scene.run.precision == Precision::float32;
    const double step = single ? 1.0 / 128 : 1e-4;
    DesignProblem problem = problem_of(scene, options);
    ASSERT_EQ(problem.config().method, AdjointMethod::exact);
    const std::vector<double> density = uneven_density(problem.density().size());
    const std::vector<double> gradient = problem.evaluate(density).gradient;
    for (const std::size_t pixel : pixels) {
      const auto moved = [&](double by) {
        std::vector<double> other = density;
        other.at(pixel) += by;
        return problem.evaluate(other, {.gradient = false}).objective;
      };
      const double difference = (moved(step) - moved(-step)) / (2 * step);
      const double error = std::abs(gradient[pixel] / difference - 1);
      RecordProperty(fmt::format("float{}_pixel{}", single ? 32 : 64, pixel),
                     fmt::format("{:.1e}", error));
      EXPECT_LT(error, single ? 1e-3 : 1e-5) << "pixel " << pixel << ": " << difference;
    }
  }

  // Those that touch the cuts at x = 4, 6 and 8, and one inside each of three shards.
  static void expect_in_both_precisions(SceneSpec scene) {
    const std::vector<std::size_t> pixels{1, 7, 12, 18, 24, 30};
    expect_central_differences(scene, pixels);
    scene.run.precision = Precision::float32;
    expect_central_differences(scene, pixels, {.shards = 3});
  }

  static void expect_methods_agree(SceneSpec scene, double decay) {
    scene.run.steps.reset();
    scene.run.decay = decay;
    DesignProblem by_default = problem_of(scene, {.shards = 2});
    ASSERT_EQ(by_default.config().method, AdjointMethod::frequency);
    scene.optimization.method = AdjointMethod::exact;
    DesignProblem exact = problem_of(scene);
    const std::vector<double> density = uneven_density(exact.density().size());
    const Evaluation cheap = by_default.evaluate(density);
    const Evaluation reference = exact.evaluate(density);
    ASSERT_EQ(cheap.summary.ended_by, Ending::decay);
    EXPECT_EQ(cheap.objective, reference.objective);
    const double error = relative_difference(reference.gradient, cheap.gradient);
    RecordProperty("difference", fmt::format("{:.1e}", error));
    EXPECT_LT(error, 1e-3);
    EXPECT_LT(cheap.summary.steps, reference.summary.steps);
  }
};

TEST_P(Gradient, IsExactInALosslessBox) { expect_in_both_precisions(closed_design_box()); }

TEST_P(Gradient, IsExactWithCpmlAndLossyAndDispersiveSurroundings) {
  expect_in_both_precisions(open_design_box());
}

TEST_P(Gradient, IsExactForLumpedPortsLoadsAndWires) {
  expect_central_differences(design_between_gaps(), {0, 5});
}

TEST_P(Gradient, IsExactForModePorts) { expect_central_differences(design_in_microstrip(), {4}); }

TEST_P(Gradient, IsExactForModesAcrossAPlaneOfSymmetry) {
  expect_central_differences(design_in_pipe(), {4, 10});
}

TEST_P(Gradient, IsExactAcrossBlochSeams) {
  expect_central_differences(design_in_bloch_cell(), {0, 17});
}

TEST_P(Gradient, IsExactForAContinuousWaveBesideCurvedMetalAndASecondDesign) {
  SceneSpec scene = closed_design_box();
  scene.frequencies = {21e9};
  scene.waveform = {ContinuousWaveform{.ramp = 1}};
  scene.boundaries.x = Boundary{BoundaryType::periodic};
  scene.boundaries.y_high = Boundary{BoundaryType::pmc};
  scene.objects = {{"", Sphere{{7e-3, 0, 2e-3}, 1.6e-3}, "pec"}};
  scene.designs.push_back(
      {"seam", {10e-3, 2e-3, 2e-3}, {12e-3, 6e-3, 3e-3}, {"ceramic", "vacuum"}, {2, 1, 1}});
  expect_central_differences(scene, {16, 32, 33});
}

TEST_P(Gradient, BothMethodsAgreeOnAnOpenBox) {
  SceneSpec scene = open_design_box();
  scene.waveform.reset();
  scene.run.precision = Precision::float32;
  expect_methods_agree(scene, 1e-10);
}

TEST_P(Gradient, BothMethodsAgreeOnPorts) {
  SceneSpec scene = design_between_gaps();
  scene.waveform.reset();
  expect_methods_agree(scene, 1e-10);
}

TEST_P(Gradient, BothMethodsAgreeOnModes) { expect_methods_agree(design_in_pipe(), 1e-10); }

TEST_P(Gradient, BothMethodsAgreeOnABlochCell) {
  expect_methods_agree(design_in_bloch_cell(), 1e-10);
}

TEST_P(Gradient, HasTheSameBitsOnAnyShardsScheduleAndCheckpoints) {
  const std::vector<PlanOptions> others{{.shards = 2, .schedule = Schedule::fused},
                                        {.shards = 3, .schedule = Schedule::split},
                                        {.shards = 3, .schedule = Schedule::fused}};
  for (SceneSpec scene :
       {closed_design_box(), open_design_box(), design_between_gaps(), design_in_bloch_cell()}) {
    scene.run.precision = Precision::float32;
    scene.run.steps = std::min<std::int64_t>(scene.run.steps.value_or(301), 301);
    for (const AdjointMethod method : {AdjointMethod::exact, AdjointMethod::frequency}) {
      if (method == AdjointMethod::frequency &&
          scene.boundaries.fallback.type == BoundaryType::pec) {
        continue;
      }
      scene.optimization.method = method;
      scene.optimization.checkpoints = 100;
      DesignProblem alone = problem_of(scene, {.schedule = Schedule::split});
      const Contents expected{{"numbers", evaluated_numbers(alone)}};
      scene.optimization.checkpoints = 3;
      for (const PlanOptions& options : others) {
        DesignProblem cut = problem_of(scene, options);
        EXPECT_TRUE(same_bits(expected, {{"numbers", evaluated_numbers(cut)}}))
            << scene.monitors[0].name << " on " << options.shards;
      }
    }
  }
}

TEST_P(Gradient, IsTheSameInARingAndAfterAnInterruption) {
  SceneSpec scene = closed_design_box();
  scene.optimization.checkpoints = 1;
  DesignProblem plain = problem_of(scene, {.schedule = Schedule::split});
  DesignProblem ring = problem_of(scene, {.shards = 2, .ring = true});
  const auto stop_late = [](const Progress& progress) { return progress.steps < 333; };
  const Evaluation stopped = ring.evaluate(ring.density(), {.on_progress = stop_late});
  EXPECT_EQ(stopped.summary.ended_by, Ending::signal);
  EXPECT_TRUE(stopped.gradient.empty());
  EXPECT_EQ(evaluated_numbers(ring), evaluated_numbers(plain));
}

TEST_P(Gradient, DoesNotDependOnTheOrderOfStreams) {
  SceneSpec scene = open_design_box();
  scene.run.steps = 60;
  scene.optimization.checkpoints = 1;
  const Plan cut = plan(scene, {.shards = 3, .threads = 1, .gradients = true});
  const auto slopes_on = [&](const OpenDevice& open) {
    Job job;
    Densities slopes;
    GradientSolver(cut.data(), job, open).evaluate({uneven_density(32)}, {}, slopes);
    return slopes;
  };
  EXPECT_EQ(slopes_on(jittered_devices(1)), slopes_on(open_device));
}

TEST_P(Gradient, OnAGpuIsThatOnTheCpu) {
  if (!on_gpu()) GTEST_SKIP() << "this compares the GPU with the CPU";
  SceneSpec scene = open_design_box();
  scene.run.precision = Precision::float32;
  for (const AdjointMethod method : {AdjointMethod::exact, AdjointMethod::frequency}) {
    scene.optimization.method = method;
    DesignProblem gpu = problem_of(scene, {.shards = 2});
    DesignProblem cpu(Plan(Scene(scene), {.devices = {"cpu"}, .gradients = true}));
    EXPECT_EQ(evaluated_numbers(gpu), evaluated_numbers(cpu));
  }
}

YEE_ON_EVERY_DEVICE(Gradient);

}  // namespace
}  // namespace yeescope::test
