#include "engine/solve.h"

#include <fmt/format.h>

#include <random>

#include "analysis/tables.h"
#include "engine/array_output.h"
#include "engine/frame_feed.h"
#include "engine/run_warnings.h"
#include "engine/snapshot_spool.h"
#include "engine/time_loop.h"
#include "model/lattice.h"
#include "plan/stopwatch.h"
#include "results/files.h"
#include "results/marker_file.h"
#include "results/staged_folder.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "results/xdmf_file.h"

namespace yeescope {
namespace {

/// A finished run, still on its devices.
struct Solution {
  /// `folder` takes what is written while it steps. It is empty if nothing is to be kept.
  Solution(const PlanData& plan, const RunOptions& options, const OpenDevice& open,
           const std::filesystem::path& folder)
      : ensemble(plan, options.resources, open), recorder(*plan.model, history_room(plan)) {
    SnapshotSpool spool(plan, ensemble, folder);
    std::vector<Capture*> captures;
    for (Capture& capture : spool.captures()) captures.push_back(&capture);
    std::optional<FrameFeed> feed;
    if (options.frames != nullptr) {
      const bool may_drop = options.drop_frames.value_or(plan.model->spec().frames.drop);
      captures.push_back(
          &feed.emplace(plan, ensemble, *options.frames, may_drop, folder).capture());
    }
    const double setup_seconds = plan.seconds + watch.seconds();
    summary = run_time_loop(plan, ensemble, recorder, captures, options.on_progress);
    summary.setup_seconds = setup_seconds;
    summary.warnings = plan.config.warnings;
    add_run_warnings(*plan.model, recorder, summary);
    if (feed) feed->finish(summary);
  }

  // Untouched pages cost nothing, but a distant limit must not exhaust the address space.
  static Index history_room(const PlanData& plan) {
    constexpr Index kAmple = Index{1} << 20;
    return std::min(plan.config.most_steps, std::max(plan.config.expected_steps, kAmple));
  }

  Stopwatch watch;
  Ensemble ensemble;
  Recorder recorder;
  Summary summary;
};

std::vector<Complex> gather_patch(const Ensemble& ensemble, std::size_t monitor, std::size_t patch,
                                  std::size_t frequency) {
  std::vector<Complex> sums;
  for (const auto& shard : ensemble.shards) {
    for (const ShardPatch& part : shard->plan().patches_of(monitor)) {
      if (part.patch != patch) continue;
      sums.resize(sums.size() + part.view.points());
      shard->read_sums(part, frequency, 0, std::span(sums).last(part.view.points()));
    }
  }
  return sums;
}

void write_result(const std::filesystem::path& folder, const Plan& plan, Solution& solution) {
  const Stopwatch watch;
  const Model& model = *plan.data().model;
  std::random_device entropy;
  Manifest manifest{fmt::format("{:08x}{:08x}", entropy(), entropy()), value_bytes(model) == 8,
                    model.field_sets};
  for (const ShardConfig& shard : plan.config().shards) {
    manifest.shards.push_back(
        {fmt::format("shards/shard-{:04}.h5", manifest.shards.size()), shard.cells});
  }
  const GatherPatch gather = std::bind_front(gather_patch, std::cref(solution.ensemble));
  for (const Table& table : make_tables(model, solution.recorder, gather)) {
    manifest.tables.push_back(write_table(folder, manifest.tables.size(), table));
  }
  write_arrays(folder, plan.data(), solution.ensemble, solution.recorder, solution.summary.steps,
               manifest);
  write_xdmf(folder, manifest, lattice_in(model.grid(), domain_of(model.grid())));
  write_marker(folder, manifest, model.grid()[0]);
  write_text(folder / kSceneFile, model.scene.json());
  solution.summary.output_seconds = watch.seconds();
  write_summary(folder, plan, solution.summary);
  write_manifest(folder, manifest);
}

}  // namespace

Result run_on(const OpenDevice& open, const Plan& plan, const std::filesystem::path& folder,
              const RunOptions& options) {
  StagedFolder staged(folder, options.replace, static_cast<double>(plan.config().disk_bytes));
  Solution solution(plan.data(), options, open, staged.path());
  write_result(staged.path(), plan, solution);
  return Result(staged.commit());
}

Result run(const Plan& plan, const std::filesystem::path& folder, const RunOptions& options) {
  return run_on(open_device, plan, folder, options);
}

Summary measure(const Plan& plan, const RunOptions& options) {
  return Solution(plan.data(), options, open_device, {}).summary;
}

}  // namespace yeescope
