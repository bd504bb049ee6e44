#include "engine/run_state.h"

#include <numeric>

namespace yeescope {
namespace {

// Untouched pages cost nothing, but a distant limit must not exhaust the address space.
Index history_room(const Model& model) {
  constexpr Index kAmple = Index{1} << 20;
  return std::min(model.stop.last_step, std::max(model.stop.expected_steps, kAmple));
}

}  // namespace

RunState::RunState(const Model& model)
    : recorder(model, history_room(model)), watcher(model), model_(&model) {}

void RunState::carry(Archive& archive) {
  archive.carry_number("stepping_seconds", stepping_seconds);
  recorder.carry(archive);
  watcher.carry(archive);
  if (model_->turns() == 1) return;
  archive.carry_list("turns.steps", earlier_steps_);
  archive.carry_number("turns.ratio", earlier_ratio_);
  archive.carry_number("turns.decayed", earlier_decayed_);
}

Index RunState::steps() const {
  return watcher.steps() +
         static_cast<Index>(std::accumulate(earlier_steps_.begin(), earlier_steps_.end(), 0.0));
}

std::vector<Index> RunState::steps_by_turn() const {
  std::vector<Index> steps(earlier_steps_.begin(), earlier_steps_.end());
  steps.push_back(watcher.steps());
  steps.resize(model_->turns());
  return steps;
}

double RunState::steps_left() const {
  const double left = watcher.steps_left();
  const int begun = turn() + 1;
  return left + (static_cast<double>(steps()) + left) / begun * (model_->turns() - begun);
}

std::optional<Ending> RunState::ending() const {
  const std::optional<Ending> own = watcher.ending();
  if (own != Ending::divergence && turn() + 1 < model_->turns()) return std::nullopt;
  return own == Ending::decay && !earlier_decayed_ ? model_->stop.ending : own;
}

void RunState::begin_next_turn() {
  earlier_steps_.push_back(static_cast<double>(watcher.steps()));
  earlier_ratio_ = energy_ratio();
  earlier_decayed_ = earlier_decayed_ && watcher.ending() == Ending::decay;
  watcher = StopWatcher(*model_);
}

}  // namespace yeescope
