#include "optimize/optimization_folder.h"

#include <numeric>

#include "engine/destination.h"
#include "optimize/memory.h"
#include "results/checkpoint_index.h"
#include "results/files.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "scene/json_text.h"
#include "scene/scene_files.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

namespace fs = std::filesystem;

// Neither the stages nor the checkpoints change what is found for a density.
std::string meaning_of(SceneSpec spec) {
  spec.optimization.stages = OptimizationSpec{}.stages;
  spec.optimization.checkpoints.reset();
  return digest_of(std::move(spec));
}

// Whether the folder holds this optimisation already.
bool goes_on(const Scene& scene, const fs::path& folder, bool replace) {
  if (!holds_result(folder) && !holds_checkpoint(folder)) return false;
  const bool is_one = holds_result(folder) && fs::exists(folder / kIterationsFolder);
  if (is_one && meaning_of(Result(folder).scene().spec()) == meaning_of(scene.spec())) return true;
  if (replace) return false;
  throw InputError(folder.string(),
                   is_one ? "this is the optimisation of another scene; --force replaces it"
                          : "this holds a run, and not an optimisation; --force replaces it");
}

Table empty_history(const std::vector<Goal>& goals) {
  Table history{"history",
                {{"iteration", "1"},
                 {"sharpness", "1"},
                 {"objective", "1"},
                 {"grey", "1"},
                 {"steps", "1"},
                 {"seconds", "s"}}};
  for (std::size_t n = 0; n < goals.size(); ++n) {
    // A spreadsheet would take a heading such as "-1 order" for a formula.
    const std::string name =
        (goals[n].name.find_first_of("=+-@") == 0 ? "goal " : "") + goals[n].name;
    const bool usable = !name.empty() && !name.starts_with("goals[") &&
                        std::ranges::count(history.columns, name, &Column::name) == 0;
    history.columns.push_back({usable ? name : item_path("goals", n), "1"});
  }
  return history;
}

}  // namespace

OptimizationFolder::OptimizationFolder(const Plan& plan, const fs::path& folder, bool replace)
    : plan_(plan), history_(empty_history(plan.scene().spec().optimization.goals)) {
  const bool going_on = goes_on(plan.scene(), folder, replace);
  stage(folder, going_on);
  write_scene(staging(), plan.scene(), plan);
  if (going_on) return;
  fs::create_directory(staging() / kIterationsFolder);
  commit({.ended_by = Ending::signal});
  stage(folder, true);
}

// With `keeping`, whatever is not written again stays in the folder.
void OptimizationFolder::stage(const fs::path& folder, bool keeping) {
  double bytes = 0;
  for (const Stage& stage : plan_.scene().spec().optimization.stages) {
    for (const Design& design : plan_.scene().spec().designs) {
      bytes += static_cast<double>(sizeof(double) * stage.iterations * design.pixel_count());
    }
  }
  staged_.reset();
  staged_ = std::make_unique<StagedFolder>(folder, true, bytes);
  if (keeping) staged_->take_over();
}

void OptimizationFolder::add(const Iteration& iteration) {
  const Evaluation& found = iteration.evaluation;
  std::vector<double> row{static_cast<double>(iteration.number),
                          iteration.sharpness,
                          found.objective,
                          iteration.grey,
                          static_cast<double>(found.summary.steps),
                          found.summary.stepping_seconds};
  row.insert(row.end(), found.goals.begin(), found.goals.end());
  for (std::size_t c = 0; c < row.size(); ++c) history_.columns[c].values.push_back(row[c]);
}

void OptimizationFolder::commit(Summary summary) {
  const auto total = [&](const char* column) {
    return std::accumulate(history_[column].begin(), history_[column].end(), 0.0);
  };
  summary.steps = static_cast<std::int64_t>(total("steps"));
  summary.stepping_seconds = total("seconds");
  summary.time_step = plan_.config().time_step;
  summary.cells = plan_.config().cells;
  Manifest manifest{random_id(), plan_.scene().spec().run.precision == Precision::float64};
  manifest.tables.push_back(write_table(staging(), 0, history_));
  write_summary(staging(), summary);
  write_manifest(staging(), manifest);
  staged_->commit(false);
}

}  // namespace yeescope
