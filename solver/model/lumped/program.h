// One step of a linear system, as sums that a device can take in a few stages.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

namespace yeescope {

/// Σ weight · the value in a slot.
class Linear {
 public:
  Linear() = default;
  explicit Linear(int slot) : terms_{{slot, 1}} {}

  [[nodiscard]] const std::map<int, double>& terms() const { return terms_; }
  Linear& add(double factor, const Linear& more);

  friend Linear operator+(Linear a, const Linear& b) { return std::move(a.add(1, b)); }
  friend Linear operator-(Linear a, const Linear& b) { return std::move(a.add(-1, b)); }
  friend Linear operator*(double factor, const Linear& a) {
    return std::move(Linear().add(factor, a));
  }

 private:
  std::map<int, double> terms_;
};

class Program {
 public:
  /// It holds while the value in the slot `selector` is `variant`, or else always.
  struct Condition {
    int selector = -1;
    int variant = 0;
  };
  struct Row {
    int target = 0;
    Linear sum;
    Condition when;
    int stage = 0;  ///< From 1. It reads only what earlier stages wrote.
  };
  struct State {
    int slot = 0;
    double initial = 0;
    int next = 0;  ///< The slot from which it is set, once the stages are done.
  };

  /// A slot that is filled before the first stage.
  int given();
  /// A slot that keeps its value from step to step, for which `advance` must be called.
  int state(double initial = 0);
  void advance(int state, int next);
  void advance(int state, const Linear& next) { advance(state, keep(next)); }
  /// A slot that holds a sum.
  int keep(const Linear& sum);
  /// One that holds whichever of some sums the value in `selector` picks.
  int keep(std::span<const Linear> variants, int selector);
  /// Counts weight · one state · another as stored energy.
  void add_energy(int first, int second, double weight);

  [[nodiscard]] int slots() const { return static_cast<int>(stages_.size()); }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  /// In joules, from the values of the states in their order.
  [[nodiscard]] double energy(std::span<const double> values) const;

 private:
  struct EnergyTerm {
    std::array<std::size_t, 2> states{};
    double weight = 0;
  };

  [[nodiscard]] std::size_t state_in(int slot) const;
  void add_row(int target, const Linear& sum, Condition when);

  std::vector<int> stages_;  // after which each slot has its value
  std::vector<Row> rows_;
  std::vector<State> states_;
  std::vector<EnergyTerm> energy_;
};

/// One thread takes a whole sum, so longer ones are split.
inline constexpr int kLongestSum = 32;

}  // namespace yeescope
