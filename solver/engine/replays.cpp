#include "engine/replays.h"

#include <algorithm>
#include <span>

namespace yeescope {

Replays::Replays(Ensemble& ensemble) : ensemble_(ensemble) {
  constexpr std::size_t kMostShapes = 128;
  Shard& first = *ensemble.shards.front();
  // The host reads a timer's events.
  if (!ensemble.plan.can_replay() || first.timers().compute.enabled()) return;
  while (entries_.size() < kMostShapes) {
    std::unique_ptr<Recording> recording = first.stream().make_recording();
    if (!recording) return;
    entries_.push_back({std::move(recording)});
  }
  event_ = first.device().make_event();
}

Replays::Entry* Replays::seen_before(const BatchShape& shape) {
  const auto known = std::span(entries_).first(used_);
  const auto entry = std::ranges::find(known, shape, &Entry::shape);
  if (entry != known.end()) return &*entry;
  if (used_ < entries_.size()) entries_[used_++].shape = shape;
  return nullptr;
}

void Replays::begin(Entry& entry) {
  entry.recording->begin();
  fork();
}

void Replays::end(Entry& entry) {
  join();
  entry.recording->end();
  entry.recorded = true;
  entry.newest_after = ensemble_.shards.front()->newest();
}

void Replays::replay(const Entry& entry) {
  join();
  entry.recording->replay();
  fork();
  for (const auto& shard : ensemble_.shards) shard->set_newest(entry.newest_after);
}

void Replays::fork() {
  ensemble_.shards.front()->stream().record(*event_);
  for (const auto& shard : std::span(ensemble_.shards).subspan(1)) shard->stream().wait(*event_);
}

void Replays::join() {
  for (const auto& shard : std::span(ensemble_.shards).subspan(1)) {
    shard->stream().record(*event_);
    ensemble_.shards.front()->stream().wait(*event_);
  }
}

}  // namespace yeescope
