// The step of the branches. For each, U = Σ weight · E is the field's voltage along it, and J its
// current at the half step. The sweep gives U*, as if there were no J. Then:
//   U' = U* − Δt K J,                  K = Σ weight · yield · weight, over shared edges
//   q' = q + Δt (D J − γ (q + q') / 2),   I' = 2 J − I
//   (U + U') / 2 + v = R J + L (I' − I) / Δt + Dᵀ P (q + q') / 2
// where v is the voltage of what stands in a gap, and D takes currents to the wires' nodes. This is
// the trapezoidal rule, so what the field loses, the branches gain. L is the wire's own inductance,
// less O(Δt²) terms that cancel the coupling between the unknown J, so no system is solved.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "model/disjoint_sets.h"
#include "model/lumped/branches.h"
#include "model/lumped/lumped.h"

namespace yeescope {

class BranchEquations {
 public:
  using Row = std::map<int, double>;

  /// The branches that are joined in `joined` share a group, as do all that touch. It fills
  /// `groups`, and keeps all three.
  BranchEquations(const Branches& branches, DisjointSets joined, EdgeGrid& edges, double time_step,
                  std::vector<LumpedGroup>& groups);

  [[nodiscard]] int group_of(int branch) const { return own_[branch].group; }
  /// What stands in a gap sees v = Σ impedance · J − drive.
  [[nodiscard]] const Linear& drive(int branch) const { return own_[branch].drive; }
  [[nodiscard]] const Row& impedance(int branch) const { return own_[branch].impedance; }
  /// Gives a gap the current that its closure found, as a sum of kept slots.
  void close(int branch, Linear current) { own_[branch].current = std::move(current); }
  /// Advances all the states, once every gap is closed.
  void finish();

  [[nodiscard]] Reading current(int branch) const;
  [[nodiscard]] Reading voltage(int branch) const;
  [[nodiscard]] Reading line_charge(int branch) const;

 private:
  struct Own {
    int group = 0;
    Row coupling{};  // K
    Row inductance{};
    Row impedance{};
    int voltage = 0;   // the slot of U
    int inertia = -1;  // that of I, if it has an inductance
    std::vector<int> skin{};
    Linear swept{};  // U*
    Linear drive{};
    std::optional<Linear> current{};
  };
  struct Node {
    Row branches{};  // D
    int charge = 0;
    double kept = 1;  // 1 / (1 + γΔt / 2)
    Linear middle{};  // (q + q') / 2
  };

  void couple(EdgeGrid& edges);
  void form_groups(DisjointSets joined);
  void weigh(int branch);
  void add_states(int branch);
  void add_drive(int branch);
  void advance_branch(int branch);
  void advance_node(std::size_t node);
  [[nodiscard]] Linear flow(const Row& weights) const;
  Program& program_of(int branch) { return groups_[own_[branch].group].program; }

  const Branches& branches_;
  double dt_;
  std::vector<LumpedGroup>& groups_;
  std::vector<Own> own_;
  std::vector<Node> nodes_;
  std::map<Edge, Row> losses_;  // what each branch's J takes from an edge's E in a second
};

}  // namespace yeescope
