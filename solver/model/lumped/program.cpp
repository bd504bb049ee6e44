#include "model/lumped/program.h"

#include <algorithm>

namespace yeescope {

Linear& Linear::add(double factor, const Linear& more) {
  if (factor == 0) return *this;
  for (const auto& [slot, weight] : more.terms_) terms_[slot] += factor * weight;
  return *this;
}

int Program::given() {
  stages_.push_back(0);
  return slots() - 1;
}

int Program::state(double initial) { return states_.emplace_back(State{given(), initial}).slot; }

std::size_t Program::state_in(int slot) const {
  return std::ranges::lower_bound(states_, slot, {}, &State::slot) - states_.begin();
}

void Program::advance(int state, int next) { states_[state_in(state)].next = next; }

void Program::add_energy(int first, int second, double weight) {
  energy_.push_back({{state_in(first), state_in(second)}, weight});
}

double Program::energy(std::span<const double> values) const {
  double total = 0;
  for (const auto& [states, weight] : energy_) {
    total += weight * values[states[0]] * values[states[1]];
  }
  return total;
}

int Program::keep(const Linear& sum) { return keep(std::span(&sum, 1), -1); }

int Program::keep(std::span<const Linear> variants, int selector) {
  const int target = given();
  for (int n = 0; n < std::ssize(variants); ++n) add_row(target, variants[n], {selector, n});
  return target;
}

void Program::add_row(int target, const Linear& sum, Condition when) {
  if (std::ssize(sum.terms()) > kLongestSum) {
    std::vector<Linear> pieces;
    for (const auto& [slot, weight] : sum.terms()) {
      if (pieces.empty() || std::ssize(pieces.back().terms()) == kLongestSum) pieces.emplace_back();
      pieces.back().add(weight, Linear(slot));
    }
    Linear total;
    for (const Linear& piece : pieces) {
      const int slot = given();
      add_row(slot, piece, when);
      total.add(1, Linear(slot));
    }
    add_row(target, total, when);
    return;
  }
  int stage = 1;
  for (const auto& term : sum.terms()) stage = std::max(stage, stages_[term.first] + 1);
  rows_.push_back({target, sum, when, stage});
  stages_[target] = std::max(stages_[target], stage);
}

}  // namespace yeescope
