// On a small grid, queueing the launches takes longer than the GPU takes to do them. Most batches
// queue exactly what an earlier one did, so they are recorded as graphs, and replayed.
#pragma once

#include <memory>
#include <vector>

#include "engine/ensemble.h"

namespace yeescope {

/// All that a batch's launches depend on, other than what is uploaded for it.
struct BatchShape {
  int turn = 0;
  int steps = 0;
  int driven_steps = 0;
  int first_sample = -1;
  int newest = 0;

  bool operator==(const BatchShape&) const = default;
};

class Replays {
 public:
  explicit Replays(Ensemble& ensemble);

  /// Has the same effect as calling `queue`, which queues a batch of that shape.
  template <class Queue>
  void run(const BatchShape& shape, const Queue& queue) {
    Entry* entry = seen_before(shape);
    if (entry == nullptr) {
      queue();
      return;
    }
    if (!entry->recorded) {
      begin(*entry);
      queue();
      end(*entry);
    }
    replay(*entry);
  }

 private:
  struct Entry {
    std::unique_ptr<Recording> recording;
    BatchShape shape{};
    bool recorded = false;
    int newest_after = 0;
  };

  /// Recording costs about a batch, so a shape is only noted the first time that it comes.
  Entry* seen_before(const BatchShape& shape);
  void begin(Entry& entry);
  void end(Entry& entry);
  void replay(const Entry& entry);
  /// Makes the other shards' streams wait for the first's, or the first's for them.
  void fork();
  void join();

  Ensemble& ensemble_;
  std::unique_ptr<Event> event_;
  std::vector<Entry> entries_;
  std::size_t used_ = 0;
};

}  // namespace yeescope
