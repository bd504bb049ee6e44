#include "engine/resumability.h"

#include <fmt/format.h>

#include <tuple>

#include "scene/scene_files.h"
#include "yeescope/checkpoint.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

struct Identity {
  std::vector<double> lattice;   // the time step, and then the grid lines
  std::vector<double> sampling;  // the stride, the first step and the window

  void carry(Archive& archive) {
    archive.carry_list("model.lattice", lattice);
    archive.carry_list("model.sampling", sampling);
  }
};

Identity identity_of(const Model& model) {
  const Sampling& sampling = model.sampling;
  Identity identity{
      {model.time_step.seconds},
      {static_cast<double>(sampling.stride), static_cast<double>(sampling.first), sampling.window}};
  for (const Axis& axis : model.grid()) {
    for (int n = 0; n <= axis.cells(); ++n) {
      identity.lattice.push_back(axis.position(Stagger::node, n));
    }
  }
  return identity;
}

std::string digest_without_end(SceneSpec spec) {
  spec.run.steps.reset();
  spec.run.time.reset();
  spec.run.decay.reset();
  spec.frames = {};
  for (Monitor& monitor : spec.monitors) {
    if (auto* snapshots = std::get_if<SnapshotsMonitor>(&monitor.type)) snapshots->every.reset();
  }
  return digest_of(spec);
}

}  // namespace

std::vector<Index> snapshot_spacings(const Model& model) {
  std::vector<Index> spacings;
  for (std::size_t m = 0; m < model.spec().monitors.size(); ++m) {
    const CompiledMonitor& monitor = model.monitors.list[m];
    spacings.push_back(std::holds_alternative<SnapshotArray>(monitor.output) ? monitor.every : 0);
  }
  return spacings;
}

void write_identity(const Model& model, Archive& archive) { identity_of(model).carry(archive); }

bool check_resumable(const Model& model, const std::filesystem::path& result,
                     const CheckpointIndex& index, StateReader& files) {
  const Scene earlier = Checkpoint(result).scene();
  if (digest_without_end(model.scene.spec()) != digest_without_end(earlier.spec()) ||
      snapshot_spacings(model) != index.snapshot_spacings) {
    throw InputError(result.string(),
                     "its checkpoint is of another scene; only when a run ends can be changed");
  }
  const RunSpec& before = earlier.spec().run;
  const RunSpec& run = model.spec().run;
  if (model.turns() > 1 && std::tie(run.steps, run.time, run.decay) !=
                               std::tie(before.steps, before.time, before.decay)) {
    throw InputError("run", "its end cannot be changed, since several ports take turns");
  }
  Identity stored;
  stored.carry(files);
  const Identity now = identity_of(model);
  if (stored.lattice != now.lattice) {
    throw InputError(result.string(),
                     "its checkpoint has another grid or time step than this "
                     "Yeescope makes of the scene");
  }
  if (index.steps > model.stop.last_step * model.turns()) {
    throw InputError("run", fmt::format("it would end at step {}, and the checkpoint is at step {}",
                                        model.stop.last_step, index.steps));
  }
  if (stored.sampling == now.sampling) return true;
  if (index.steps <= model.sampling.first) return false;
  throw InputError(
      "run", fmt::format("the phasors of a continuous wave come from its last periods, which must "
                         "start after the checkpoint; extend it to {} steps or more",
                         index.steps + 2 * (model.stop.last_step - model.sampling.first)));
}

}  // namespace yeescope
