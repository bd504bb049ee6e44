#include "yeescope/checkpoint.h"

#include <nlohmann/json.hpp>

#include "results/checkpoint_index.h"
#include "results/manifest.h"
#include "results/stored_json.h"

namespace yeescope {
namespace {

void replace_end(const Extension& extension, Json& run) {
  if (run.is_null()) run = Json::object();
  for (const char* key : {"steps", "time", "decay"}) run.erase(key);
  if (extension.steps) run["steps"] = *extension.steps;
  if (extension.time) run["time"] = *extension.time;
  if (extension.decay) run["decay"] = *extension.decay;
}

// The default spacing follows the run's length, and the frames so far have the old one.
void pin_snapshots(const std::vector<Index>& spacings, Json& document) {
  for (std::size_t n = 0; n < spacings.size(); ++n) {
    if (spacings[n] > 0) document.at("monitors").at(n).emplace("every", spacings[n]);
  }
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& folder)
    : folder_(folder), steps_(read_checkpoint_index(folder).steps) {}

Scene Checkpoint::scene(const Extension& extension) const {
  const CheckpointIndex index = read_checkpoint_index(folder_);
  const std::filesystem::path file = index.generation_in(folder_) / kSceneFile;
  const bool new_end = extension.steps || extension.time || extension.decay;
  return read_stored(file, [&](Json document) {
    if (new_end) replace_end(extension, document["run"]);
    if (new_end || !extension.overrides.empty()) pin_snapshots(index.snapshot_spacings, document);
    return Scene::parse(to_text(document), extension.overrides, file.parent_path());
  });
}

}  // namespace yeescope
