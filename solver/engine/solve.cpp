#include "engine/solve.h"

#include "engine/frame_feed.h"
#include "engine/profile.h"
#include "engine/result_output.h"
#include "engine/run_warnings.h"
#include "engine/time_loop.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

enum class Start : std::uint8_t { afresh, from_checkpoint };

/// A run on its devices.
class Solution {
 public:
  /// With no destination, nothing is kept.
  Solution(const PlanData& plan, Job& job, const RunOptions& options, const OpenDevice& open,
           Destination* destination)
      : options_(options),
        destination_(destination),
        folder_(destination != nullptr ? destination->staging() : ""),
        ensemble_(plan, job, options.resources, open),
        state_(*plan.model),
        spool_(ensemble_, folder_),
        meter_(ensemble_, state_.recorder),
        checkpointer_(ensemble_, state_, spool_, meter_, destination, options.checkpoints) {}

  Summary solve(Start start) {
    const PlanData& plan = ensemble_.plan;
    if (start == Start::from_checkpoint) checkpointer_.restore();
    ensemble_.fill_halos();
    FrameFeed feed(ensemble_, options_, folder_);
    std::vector<Observer*> captures;
    for (Capture& capture : spool_.captures()) captures.push_back(&capture);
    for (Capture& capture : meter_.captures()) captures.push_back(&capture);
    if (Capture* capture = feed.capture()) captures.push_back(capture);
    const bool profiled = ensemble_.group.any_of(options_.profile);
    if (profiled) start_profile(ensemble_);
    const double setup_seconds = plan.seconds + watch_.seconds();

    Stepper stepper(ensemble_);
    Summary summary =
        run_time_loop(stepper, state_, captures, &checkpointer_, options_.on_progress);
    summary.setup_seconds = setup_seconds;
    summary.memory = ensemble_.memory_in_use();
    if (profiled) summary.profile = gather_profile(ensemble_, summary.steps - summary.resumed_at);
    // This goes first, since whoever sent a signal may soon send a kill.
    checkpointer_.finish(summary.ended_by);
    summary.gaps = plan.config.gaps;
    summary.warnings = plan.config.warnings;
    add_run_warnings(*plan.model, state_, summary);
    std::ranges::copy(checkpointer_.warnings(), std::back_inserter(summary.warnings));
    ensemble_.group.agree([&] {
      spool_.drain();
      meter_.drain();
      feed.finish(summary);
    });
    return summary;
  }

  void store(const Plan& plan, const Summary& summary) {
    write_result(folder_, plan, ensemble_, state_, summary);
    ensemble_.group.agree([&] {
      if (StagedFolder* staged = destination_->staged()) staged->commit(checkpointer_.keeps_one());
    });
  }

 private:
  const RunOptions& options_;
  Destination* destination_;
  std::filesystem::path folder_;
  Stopwatch watch_;
  Ensemble ensemble_;
  RunState state_;
  SnapshotSpool spool_;
  PowerMeter meter_;
  Checkpointer checkpointer_;
};

Result solve_into(const std::filesystem::path& folder, Start start, const OpenDevice& open,
                  const Plan& plan, const RunOptions& options) {
  if (plan.data().model->adjoint) {
    throw InputError("plan", "one that is made for gradients keeps no result");
  }
  std::unique_ptr<Result> result;
  with_job(options.ranks, [&](Job& job) {
    const bool resuming = start == Start::from_checkpoint;
    job.group().agree([&] {
      if (resuming && job.group().is_root()) read_checkpoint_index(folder);
    });
    Destination destination(job.group(), plan, folder, options.replace || resuming);
    job.group().agree([&] {
      if (resuming && job.group().is_root()) destination.staged()->take_over();
    });
    Solution solution(plan.data(), job, options, open, &destination);
    solution.store(plan, solution.solve(start));
    job.group().agree([&] { result = std::make_unique<Result>(destination.target()); });
  });
  return *result;
}

}  // namespace

Result run_on(const OpenDevice& open, const Plan& plan, const std::filesystem::path& folder,
              const RunOptions& options) {
  return solve_into(folder, Start::afresh, open, plan, options);
}

Result resume_stepping(const Plan& plan, const std::filesystem::path& folder,
                       const RunOptions& options) {
  return solve_into(folder, Start::from_checkpoint, open_device, plan, options);
}

Summary measure_stepping(const Plan& plan, const RunOptions& options) {
  Summary summary;
  with_job(options.ranks, [&](Job& job) {
    summary = Solution(plan.data(), job, options, open_device, nullptr).solve(Start::afresh);
  });
  return summary;
}

}  // namespace yeescope
