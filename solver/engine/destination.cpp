#include "engine/destination.h"

#include "plan/plan_data.h"
#include "results/files.h"
#include "results/manifest.h"
#include "scene/scene_files.h"
#include "yeescope/error.h"

namespace yeescope {

void write_scene(const std::filesystem::path& folder, const Scene& scene, const Plan& plan) {
  IncludedFiles included;
  if (const auto& model = plan.data().model) {
    for (const Circuit& circuit : model->circuits) {
      included[circuit.netlist.files.front()] = circuit.netlist.files;
    }
  }
  write_text(folder / kSceneFile, copy_inputs(scene, folder, included));
}

Destination::Destination(Group& group, const Plan& plan, const std::filesystem::path& folder,
                         bool replace) {
  group.agree([&] {
    if (!group.is_root()) return;
    staged_.emplace(folder, replace, static_cast<double>(plan.config().disk_bytes));
    target_ = staged_->target();
    staging_ = staged_->path();
    write_scene(staging_, plan.scene(), plan);
  });
  target_ = group.share(target_).front();
  staging_ = group.share(staging_).front();
  group.agree([&] {
    if (std::filesystem::exists(staging_)) return;
    throw InputError(target_.string(), "this is not on a file system that all the ranks share");
  });
}

}  // namespace yeescope
