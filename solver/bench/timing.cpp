#include "bench/timing.h"

#include <algorithm>

#include "bench/scratch_folder.h"
#include "plan/plan_data.h"

namespace yeescope::bench {
namespace {

class IdleConsumer final : public FrameConsumer {
  void start(const SceneSpec& /*scene*/, const Frame& /*blank*/,
             const std::string& /*folder*/) override {}
  void consume(const Frame& /*frame*/) override {}
  std::vector<std::string> finish() override { return {}; }
};

}  // namespace

Summary median_of(std::vector<Summary> runs) {
  std::ranges::sort(runs, {}, &Summary::stepping_seconds);
  return runs[runs.size() / 2];
}

Summary median_run(const Plan& plan, int repeats, bool write) {
  std::vector<Summary> runs(repeats);
  IdleConsumer consumer;
  const bool has_frames = !plan.config().wall && model_of(plan).frames;
  const RunOptions options{.frames = has_frames ? &consumer : nullptr};
  for (Summary& each : runs) {
    // Writing snapshots can hold a run back, so they are really written.
    if (write || plan.data().work[Work::writing] > 0) {
      const ScratchFolder folder;
      each = run(plan, folder.path() / "result", options).summary();
    } else {
      each = measure(plan, options);
    }
  }
  return median_of(std::move(runs));
}

}  // namespace yeescope::bench
