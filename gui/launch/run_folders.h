// Where runs go: RESULTS/NAME-1, NAME-2, ..., as on the command line.
#pragma once

#include "launch/launch_settings.h"

namespace yeescope::gui {

/// `results` beside a saved scene. An unsaved one has no place yet, so it is among the documents.
std::filesystem::path usual_results(const SceneSource& scene);
/// The scene's latest few folders in the usual place, oldest first.
std::vector<std::filesystem::path> earlier_runs(const SceneSource& scene);
std::filesystem::path next_run_folder(const SceneSource& scene, const LaunchSettings& settings);

/// The solver reads a copy of the scene, so edits never reach a run that waits in a queue. It lies
/// beside the result, where a cluster's nodes can read it.
std::filesystem::path scene_copy(const std::filesystem::path& run_folder);
QStringList run_task(const SceneSource& scene, const std::filesystem::path& run_folder,
                     const QStringList& sweep);
/// What goes on from a stopped run or sweep. It is empty if nothing can.
QStringList resume_task(const std::filesystem::path& run_folder);

/// Creates the next folder, and the copy of the scene. Throws `InputError`.
std::filesystem::path prepare_run(const SceneSource& scene, const LaunchSettings& settings);
/// Removes the copy, and the folder if the run left nothing in it.
void tidy_run(const std::filesystem::path& run_folder);

}  // namespace yeescope::gui
