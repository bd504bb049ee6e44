#include "engine/checkpointer.h"

#include <fmt/format.h>

#include <utility>

#include "engine/resumability.h"
#include "engine/state_transfer.h"
#include "engine/trace.h"
#include "results/files.h"
#include "results/manifest.h"
#include "scene/scene_files.h"

namespace yeescope {

Checkpointer::Checkpointer(const Ensemble& ensemble, RunState& state, SnapshotSpool& spool,
                           PowerMeter& meter, Destination* destination, CheckpointOptions options)
    : ensemble_(ensemble),
      state_(state),
      spool_(spool),
      meter_(meter),
      destination_(destination),
      options_(std::move(options)) {}

bool Checkpointer::due() const {
  return destination_ != nullptr && options_.every_seconds > 0 &&
         since_last_.seconds() >= options_.every_seconds;
}

void Checkpointer::restore() {
  const TraceRange range("restore");
  const Model& model = *ensemble_.plan.model;
  ensemble_.group.agree([&] {
    const CheckpointIndex index = read_checkpoint_index(destination_->target());
    StateReader files(destination_->target(), index);
    const bool keeps_spectra = check_resumable(model, destination_->target(), index, files);
    options_.keep |= index.keep;
    options_.on_stop = true;  // or stopping again would lose all that has been done
    state_.carry(files);
    if (!keeps_spectra) state_.recorder.clear_spectra();
    for (const auto& shard : ensemble_.shards) {
      for (const StateArray& array : shard->state_arrays()) {
        if (!keeps_spectra && array.name.starts_with("spectrum.")) continue;
        restore_array(array, value_bytes(model), shard->stream(), files);
      }
    }
    spool_.restore(state_.steps_by_turn(), files);
  });
  saved_steps_ = state_.steps();
}

void Checkpointer::save() {
  if (saved_steps_ == state_.steps()) return;
  const TraceRange range("checkpoint");
  const Stopwatch watch;
  Group& group = ensemble_.group;
  const CheckpointIndex index{group.share(random_id()).front(), state_.steps(),
                              ensemble_.plan.shards.size(),
                              snapshot_spacings(*ensemble_.plan.model), options_.keep};
  const std::filesystem::path generation = destination_->staging().parent_path() / index.id;
  group.agree([&] {
    spool_.drain();
    meter_.drain();
  });
  try {
    write(index, generation);
    saved_steps_ = index.steps;
  } catch (const std::runtime_error& error) {
    group.watchdog().throw_if_failed();
    std::error_code ignored;
    if (group.is_root()) std::filesystem::remove_all(generation, ignored);
    warnings_ = {
        fmt::format("checkpoint: none was written at step {}: {}", index.steps, error.what())};
    if (!keeping_ && options_.on_failure) options_.on_failure(warnings_.front());
  }
  seconds_ += watch.seconds();
  since_last_ = {};
}

void Checkpointer::finish(Ending ending) {
  if (destination_ == nullptr) return;
  if (ending == Ending::divergence) {
    keeping_ = true;  // the last one is all that is left of the steps that were sound
    return;
  }
  const bool wanted = options_.keep || (options_.on_stop && ending == Ending::signal);
  keeping_ = ensemble_.group.any_of(wanted);
  if (keeping_) save();
}

void Checkpointer::write(const CheckpointIndex& index, const std::filesystem::path& generation) {
  Group& group = ensemble_.group;
  const Model& model = *ensemble_.plan.model;
  group.agree([&] {
    if (!group.is_root()) return;
    std::filesystem::create_directory(generation);
    for (const char* name : {kSceneFile, kInputsFolder}) {
      link_tree(destination_->staging() / name, generation / name);
    }
    StateWriter file(generation / kHostStateFile, index);
    write_identity(model, file);
    state_.carry(file);
    file.close();
  });
  group.agree([&] {
    std::size_t number = ensemble_.first_shard;
    for (const auto& shard : ensemble_.shards) {
      StateWriter file(generation / shard_state_file(number), index);
      for (const StateArray& array : shard->state_arrays()) {
        save_array(array, value_bytes(model), shard->stream(), file);
      }
      spool_.save(number++, state_.steps_by_turn(), file);
      file.close();
    }
  });
  group.agree([&] {
    if (!group.is_root()) return;
    destination_->staged()->claim();
    commit_checkpoint(generation, index, destination_->target());
  });
}

}  // namespace yeescope
