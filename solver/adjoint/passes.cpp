#include "adjoint/passes.h"

namespace yeescope {

const Batch& Passes::take(const Course& course, Index first, Observers observers) {
  const Batch& batch = stepper_.take(course, first, observers);
  summary_.steps += batch.steps();
  summary_.stepping_seconds = earlier_seconds_ + watch_.seconds();
  const auto left = static_cast<double>(std::max<Index>(0, expected_steps_ - summary_.steps));
  const bool go_on =
      !on_progress_ ||
      on_progress_({summary_.steps, summary_.energy_ratio, summary_.cells_per_second(),
                    summary_.stepping_seconds,
                    left * summary_.stepping_seconds / static_cast<double>(summary_.steps)});
  if (ensemble().readings_group->any_of(!go_on)) throw Interruption{Ending::signal};
  return batch;
}

void Passes::take_all(const Course& course, Index first, Observers observers) {
  while (first < course.end) first += take(course, first, observers).steps();
}

void Passes::return_to_rest() const {
  for (const auto& shard : ensemble().shards) shard->begin_turn();
  ensemble().synchronize();
}

}  // namespace yeescope
