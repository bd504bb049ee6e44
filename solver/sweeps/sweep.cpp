#include "yeescope/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/destination.h"
#include "model/lumped/scene_circuits.h"
#include "results/checkpoint_index.h"
#include "results/files.h"
#include "results/manifest.h"
#include "scene/file_bytes.h"
#include "scene/scene_files.h"
#include "sweeps/collection.h"
#include "sweeps/crew.h"
#include "yeescope/checkpoint.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

namespace fs = std::filesystem;

/// What a run's folder holds.
enum class Found : std::uint8_t { nothing, part, whole, other_scene };

// The digest has the files that the scene names, and not those that its netlists include.
std::vector<std::string> meaning_of(SceneSpec spec) {
  std::vector<std::string> parts{digest_of(spec)};
  std::vector<std::string> warnings;
  for (const Circuit& circuit : resolve_circuits(spec, warnings)) {
    for (const fs::path& file : circuit.netlist.files) parts.push_back(read_bytes(file));
  }
  return parts;
}

Found look_into(const fs::path& folder, const Scene& scene) {
  const auto same = [&](const Scene& old) {
    return meaning_of(old.spec()) == meaning_of(scene.spec());
  };
  if (holds_result(folder)) {
    const Result result(folder);
    if (!same(result.scene())) return Found::other_scene;
    if (result.summary().ended_by != Ending::signal) return Found::whole;
  }
  if (!holds_checkpoint(folder)) return Found::nothing;
  return same(Checkpoint(folder).scene()) ? Found::part : Found::other_scene;
}

void check_folder(const fs::path& folder) {
  if (holds_result(folder) && Result(folder).swept().empty()) {
    throw InputError(folder.string(), "this holds the result of one run, and not a sweep");
  }
  if (!holds_result(folder) && holds_checkpoint(folder)) {
    throw InputError(folder.string(), "this holds an unfinished run, and not a sweep");
  }
}

class Sweep {
 public:
  Sweep(const Scene& scene, const std::vector<SweptParameter>& parameters, const fs::path& folder,
        const SweepOptions& options)
      : scene_(scene),
        parameters_(parameters),
        folder_(absolute_folder(folder)),
        options_(options),
        points_(sweep_points(scene, parameters)),
        machine_(Machine::detect(options.plan.devices)),
        teams_(form_teams(options, machine_)),
        first_(preview(points_.front(), teams_.front())) {
    check_folder(folder);
    for (const PlanOptions& team : std::span(teams_).subspan(1)) preview(points_.front(), team);
    check(points_.front(), first_);
    for (const SweepPoint& point : std::span(points_).subspan(1)) {
      check(point, preview(point, teams_.front()));
    }
  }

  Result run() {
    // From here on the folder is a sweep, whatever becomes of this process.
    collect(*stage());
    const auto staged = stage();
    announce();
    solve_the_rest();
    // All are looked at again, since a file that the scene names may have changed meanwhile.
    std::ranges::transform(points_, found_.begin(), [&](const SweepPoint& point) {
      return look_into(folder_ / point.folder(), point.scene_from(scene_));
    });
    collect(*staged);
    if (failures_.empty()) return Result(folder_);
    throw std::runtime_error(fmt::format("{} of {} runs failed, and the others are in {}; {}",
                                         failures_.size(), points_.size(), folder_.string(),
                                         failures_.front()));
  }

 private:
  Plan preview(const SweepPoint& point, PlanOptions team) {
    team.preview = true;
    try {
      return {point.scene_from(scene_), team, machine_};
    } catch (const InputError& error) {
      throw InputError(error.place(), fmt::format("{} (with {})", error.cause(), point.name));
    }
  }

  void check(const SweepPoint& point, const Plan& plan) {
    const fs::path folder = folder_ / point.folder();
    const Found found = found_.emplace_back(look_into(folder, plan.scene()));
    if (found == Found::other_scene && !options_.replace) {
      throw InputError(folder.string(), "this is a run of another scene; --force solves it again");
    }
    if (found != Found::whole) disk_bytes_ += static_cast<double>(plan.config().disk_bytes);
  }

  // Taking the folder over keeps its runs, and keeps a second sweep out of it.
  [[nodiscard]] std::unique_ptr<StagedFolder> stage() const {
    auto staged = std::make_unique<StagedFolder>(folder_, true, disk_bytes_);
    staged->take_over();
    write_scene(staged->path(), scene_, first_);
    return staged;
  }

  void announce() const {
    if (!options_.on_start) return;
    const auto done = static_cast<std::size_t>(std::ranges::count(found_, Found::whole));
    SweepStart start{points_.size(), done, {}, first_.config()};
    for (const PlanOptions& team : teams_) start.teams.push_back(team.devices);
    options_.on_start(start);
  }

  void solve_the_rest() {
    std::vector<CrewJob> jobs;
    std::vector<std::string> names;
    for (std::size_t n = 0; n < points_.size(); ++n) {
      if (found_[n] == Found::whole) continue;
      jobs.emplace_back(std::bind_front(&Sweep::solve, this, std::cref(points_[n]), found_[n]));
      names.push_back(points_[n].name);
    }
    const std::vector<std::string> errors = run_crew(teams_, jobs, options_);
    for (std::size_t n = 0; n < errors.size(); ++n) {
      if (!errors[n].empty()) failures_.push_back(names[n] + ": " + errors[n]);
    }
  }

  [[nodiscard]] Result solve(const SweepPoint& point, Found found, const PlanOptions& team,
                             const ProgressCallback& report) const {
    const fs::path folder = folder_ / point.folder();
    const RunOptions options{
        .replace = found != Found::part,
        .on_progress = report,
        .checkpoints = {.every_seconds = options_.checkpoint_seconds, .on_stop = true}};
    if (found == Found::part) {
      return resume(Plan(Checkpoint(folder).scene(), team), folder, options);
    }
    return yeescope::run(Plan(point.scene_from(scene_), team), folder, options);
  }

  void collect(StagedFolder& staged) const {
    Summary summary{.ended_by = Ending::decay, .warnings = failures_};
    std::vector<FinishedRun> runs;
    std::size_t unfinished = 0;
    for (std::size_t n = 0; n < points_.size(); ++n) {
      const SweepPoint& point = points_[n];
      const fs::path folder = folder_ / point.folder();
      if (found_[n] != Found::whole) {
        ++unfinished;
      } else if (Result result(folder); result.summary().ended_by == Ending::divergence) {
        summary.divergence = point.name + ": " + result.summary().divergence;
        summary.warnings.push_back(summary.divergence + "; this run is left out of the tables");
        summary.ended_by = Ending::divergence;
      } else {
        runs.push_back({&point, std::move(result)});
      }
    }
    if (unfinished > 0) {
      summary.ended_by = Ending::signal;
      summary.warnings.push_back(
          fmt::format("{} of {} runs are unfinished, and the same sweep goes on with them",
                      unfinished, points_.size()));
    }
    write_collection(staged.path(), parameters_, runs, summary);
    staged.commit(false);
  }

  const Scene& scene_;
  const std::vector<SweptParameter>& parameters_;
  fs::path folder_;
  const SweepOptions& options_;
  std::vector<SweepPoint> points_;
  Machine machine_;
  std::vector<PlanOptions> teams_;
  Plan first_;
  std::vector<Found> found_;  // for each point
  double disk_bytes_ = 0;
  std::vector<std::string> failures_;
};

}  // namespace

Result sweep(const Scene& scene, const std::vector<SweptParameter>& parameters,
             const fs::path& folder, const SweepOptions& options) {
  return Sweep(scene, parameters, folder, options).run();
}

}  // namespace yeescope
