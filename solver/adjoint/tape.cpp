#include "adjoint/tape.h"

#include "scene/present.h"

namespace yeescope {

Tape::Tape(const Ensemble& ensemble, const TapePlan& plan) : ensemble_(ensemble) {
  const Model& model = *ensemble.plan.model;
  for (const auto& shard : ensemble.shards) {
    Arena counting;
    const TapeBuffers counted(model, shard->plan(), plan, counting);
    Arena arena(memory_.emplace_back(shard->device().allocate(counting.used())).get());
    buffers_.emplace_back(model, shard->plan(), plan, arena);
  }
}

Tape::~Tape() {
  try {
    ensemble_.synchronize();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a failed device does no more
  }
}

// The wait keeps a neighbour's next halo from arriving before the copy is done.
void Tape::copy_states(int slot, bool saving) const {
  for (std::size_t n = 0; n < buffers_.size(); ++n) {
    Shard& shard = *ensemble_.shards[n];
    Index used = 0;
    for (const Bytes live : shard.latest_memory()) {
      const Bytes saved = buffers_[n].states[slot].part(used, live.size());
      shard.stream().copy(saving ? saved : live, saving ? live : saved);
      used += live.size();
    }
  }
  ensemble_.synchronize();
}

void Tape::save(int slot) const { copy_states(slot, true); }
void Tape::restore(int slot) const { copy_states(slot, false); }

void Tape::sample(Bytes TapeBuffers::* frames, Index frame) const {
  for (std::size_t n = 0; n < buffers_.size(); ++n) {
    const Index bytes = buffers_[n].frame_bytes;
    ensemble_.shards[n]->sample(present(ensemble_.plan.model->adjoint).first_view,
                                (buffers_[n].*frames).part(frame * bytes, bytes));
  }
}

void Tape::correlate(Index frames, Index first_forward) const {
  for (std::size_t n = 0; n < buffers_.size(); ++n) {
    const TapeBuffers& own = buffers_[n];
    if (own.frame_bytes == 0) continue;
    const Index bytes = own.frame_bytes;
    with_precision(*ensemble_.plan.model, [&]<class Real>(Real /*zero*/) {
      ensemble_.shards[n]->stream().launch(CorrelateArgs<Real>{
          as_values<Real>(own.adjoint.part(0, frames * bytes)),
          as_values<Real>(own.forward.part(first_forward * bytes, (frames + 1) * bytes)),
          ensemble_.shards[n]->correlations()});
    });
  }
}

void Tape::start_window(Index first) {
  first_ = first;
  sample(&TapeBuffers::forward, 0);
}

void Tape::start_adjoint(Index first, Index end) {
  first_ = first;
  end_ = end;
}

void Tape::stage(const Batch& batch, Index steps) {
  if (!batch.is_adjoint()) {
    sample(&TapeBuffers::forward, steps - first_);
    return;
  }
  const Index frame = (steps - first_ - 1) % kAdjointFrames;
  sample(&TapeBuffers::adjoint, frame);
  if (frame + 1 == kAdjointFrames || steps == end_) correlate(frame + 1, end_ - steps);
}

}  // namespace yeescope
