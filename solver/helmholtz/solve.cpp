#include "helmholtz/solve.h"

#include "engine/destination.h"
#include "helmholtz/room_output.h"
#include "yeescope/error.h"

namespace yeescope::helmholtz {

Result run_room(const Plan& plan, const std::filesystem::path& folder, const RunOptions& options) {
  if (options.checkpoints.keep) throw InputError("--keep-checkpoint", "a room has none");
  std::unique_ptr<Result> result;
  with_job(options.ranks, [&](Job& job) {
    Destination destination(job.group(), plan, folder, options.replace);
    RoomSolution solution = solve_room(plan.data(), job, options);
    job.group().agree([&] {
      if (StagedFolder* staged = destination.staged()) {
        write_room(staged->path(), plan, std::move(solution));
        staged->commit(false);
      }
    });
    job.group().agree([&] { result = std::make_unique<Result>(destination.target()); });
  });
  return *result;
}

Summary measure_room(const Plan& plan, const RunOptions& options) {
  Summary summary;
  with_job(options.ranks,
           [&](Job& job) { summary = solve_room(plan.data(), job, options).summary; });
  return summary;
}

}  // namespace yeescope::helmholtz
