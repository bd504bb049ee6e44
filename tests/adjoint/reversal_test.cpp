#include "adjoint/reversal.h"

#include <map>
#include <numbers>

#include "model/adjoint/seed_pulses.h"
#include "scene/present.h"
#include "support/design_scenes.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

// The fewest windows that any schedule advances through, by trying every first save.
Index fewest_advances(Index windows, int slots) {
  static std::map<std::pair<Index, int>, Index> known;
  if (windows == 1 || slots == 0) return windows * (windows - 1) / 2;
  Index& fewest = known[{windows, slots}];
  if (fewest > 0) return fewest;
  Index best = windows * windows;
  for (Index first = 1; first < windows; ++first) {
    best = std::min(
        best, first + fewest_advances(first, slots) + fewest_advances(windows - first, slots - 1));
  }
  return fewest = best;
}

TEST(Reversal, VisitsEachWindowInItsOwnStateWithTheFewestAdvances) {
  for (const int slots : {1, 2, 5}) {
    for (Index windows = 1; windows < 60; ++windows) {
      std::vector<Index> saved(slots, -1);
      Index state = -1;
      Index next = windows;
      Index advances = 0;
      bool in_order = true;
      reverse_windows(windows, slots,
                      {[&](int slot) { saved.at(slot) = state; },
                       [&](int slot) { state = slot == kAtRest ? 0 : saved.at(slot); },
                       [&](Index from, Index to) {
                         in_order &= std::exchange(state, to) == from;
                         advances += to - from;
                       },
                       [&](Index window) {
                         in_order &= window == --next && std::exchange(state, -1) == window;
                       }});
      EXPECT_TRUE(in_order && next == 0) << windows << " with " << slots;
      EXPECT_EQ(advances, fewest_advances(windows, slots)) << windows << " with " << slots;
    }
  }
}

TEST(Reversal, TakesTheSameMemoryForAnyNumberOfSteps) {
  const auto bytes_for = [](std::int64_t steps) {
    SceneSpec scene = closed_design_box();
    scene.run.steps = steps;
    const DesignProblem problem(
        Plan(Scene(scene), {.devices = {"cpu"}, .schedule = Schedule::split, .gradients = true}));
    return problem.config().tape_bytes + problem.plan().workspace_size();
  };
  EXPECT_EQ(bytes_for(1000), bytes_for(1'000'000'000));
}

TEST(SeedPulses, EachHasOneFrequencyAloneAndNoMean) {
  const std::vector<double> frequencies{0.002, 0.02, 0.021, 0.022, 0.05};
  const SeedPulses pulses = present(make_seed_pulses(frequencies, 1, 50, 100'000));
  EXPECT_LT(pulses.steps, 2 / 0.001);
  for (Index pulse = 0; pulse < pulses.count; ++pulse) {
    const auto transform = [&](double f) {
      Complex sum;
      for (Index n = 0; n < pulses.steps; ++n) {
        sum += pulses.at(n, pulse) *
               std::polar(1.0, 2 * std::numbers::pi * f * static_cast<double>(n + 1));
      }
      return sum;
    };
    EXPECT_LT(std::abs(transform(0)), 1e-12);
    for (Index f = 0; f < std::ssize(frequencies); ++f) {
      const Complex own = pulse % 2 == 0 ? Complex(1) : Complex(0, 1);
      EXPECT_LT(std::abs(transform(frequencies[f]) - (f == pulse / 2 ? own : 0.0)), 1e-7);
    }
  }
  EXPECT_FALSE(make_seed_pulses(frequencies, 1, 50, 200));
}

}  // namespace
}  // namespace yeescope::test
