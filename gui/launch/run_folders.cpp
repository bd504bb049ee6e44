#include "launch/run_folders.h"

#include <QDir>
#include <QStandardPaths>
#include <map>

#include "document/scene_text.h"
#include "results/result_actions.h"
#include "yeescope/checkpoint.h"
#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

namespace fs = std::filesystem;

std::string run_stem(const SceneSource& scene) {
  return (scene.file.empty() ? "untitled" : scene.file.stem().string()) + "-";
}

std::map<qint64, fs::path> numbered_runs(const SceneSource& scene, const fs::path& results) {
  const QString stem = QString::fromStdString(run_stem(scene));
  std::map<qint64, fs::path> runs;
  for (const QString& name :
       QDir(results).entryList(QDir::AllEntries | QDir::Hidden | QDir::System)) {
    const int number = name.startsWith(stem) ? name.mid(stem.size()).toInt() : 0;
    if (number > 0) runs[number] = results / name.toStdString();
  }
  return runs;
}

QStringList sweep_to_finish(const fs::path& folder) {
  try {
    const Result result(folder);
    if (!is_unfinished_sweep(result)) return {};
    QStringList task{"sweep", (folder / "scene.json").c_str(), "-o", folder.c_str()};
    for (const SweptParameter& swept : result.swept()) task << "--over" << swept.text().c_str();
    return task;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

fs::path usual_results(const SceneSource& scene) {
  if (!scene.file.empty()) return fs::absolute(scene.file).parent_path() / "results";
  return fs::path(
             QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation).toStdString()) /
         "Yeescope" / "results";
}

std::vector<fs::path> earlier_runs(const SceneSource& scene) {
  constexpr std::size_t kMostListed = 12;
  std::vector<fs::path> folders;
  for (const auto& [number, folder] : numbered_runs(scene, usual_results(scene))) {
    folders.push_back(folder);
    if (folders.size() > kMostListed) folders.erase(folders.begin());
  }
  return folders;
}

fs::path next_run_folder(const SceneSource& scene, const LaunchSettings& settings) {
  const fs::path results = settings.results.empty()
                               ? usual_results(scene)
                               : usual_results(scene).parent_path() / settings.results;
  const auto runs = numbered_runs(scene, results);
  return results / (run_stem(scene) + std::to_string(runs.empty() ? 1 : runs.rbegin()->first + 1));
}

fs::path scene_copy(const fs::path& run_folder) {
  return run_folder.parent_path() / ("." + run_folder.filename().string() + ".json");
}

QStringList run_task(const SceneSource& scene, const fs::path& run_folder,
                     const QStringList& sweep) {
  QStringList task{sweep.empty() ? "run" : "sweep",
                   scene_copy(run_folder).c_str(),
                   "--scene-folder",
                   QDir(scene.folder).absolutePath(),
                   "-o",
                   run_folder.c_str()};
  for (const QString& parameter : sweep) task << "--over" << parameter;
  return task;
}

QStringList resume_task(const fs::path& run_folder) {
  try {
    if (Checkpoint(run_folder).steps() > 0) return {"resume", run_folder.c_str()};
    return {};
  } catch (const InputError&) {
    return sweep_to_finish(run_folder);
  }
}

fs::path prepare_run(const SceneSource& scene, const LaunchSettings& settings) {
  fs::path folder = next_run_folder(scene, settings);
  try {
    // Creating it claims its name, also against another window.
    if (!fs::create_directories(folder)) throw InputError(folder, "another run has just taken it");
  } catch (const fs::filesystem_error& error) {
    throw InputError(folder, "cannot be created: " + error.code().message());
  }
  try {
    write_atomically(scene_copy(folder), scene.text);
  } catch (const InputError&) {
    tidy_run(folder);
    throw;
  }
  return folder;
}

void tidy_run(const fs::path& run_folder) {
  std::error_code kept;
  fs::remove(scene_copy(run_folder), kept);
  fs::remove(run_folder, kept);
}

}  // namespace yeescope::gui
