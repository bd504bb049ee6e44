#include "model/lumped/branch_equations.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

namespace yeescope {
namespace {

// h = rate Δt / 2. A section's inductor carries (i + h J) / (1 + h) at the half step.
double passed_by(const SkinSection& section, double dt) { return 1 / (1 + section.rate * dt / 2); }

}  // namespace

BranchEquations::BranchEquations(const Branches& branches, DisjointSets joined, EdgeGrid& edges,
                                 double time_step, std::vector<LumpedGroup>& groups)
    : branches_(branches),
      dt_(time_step),
      groups_(groups),
      own_(branches.list.size()),
      nodes_(branches.nodes.size()) {
  couple(edges);
  form_groups(std::move(joined));
  for (std::size_t n = 0; n < nodes_.size(); ++n) {
    nodes_[n].kept = 1 / (1 + branches.nodes[n].relaxation * dt_ / 2);
    nodes_[n].charge = program_of(nodes_[n].branches.begin()->first).state();
  }
  for (int b = 0; b < std::ssize(own_); ++b) {
    weigh(b);
    add_states(b);
  }
  for (int b = 0; b < std::ssize(own_); ++b) add_drive(b);
}

void BranchEquations::couple(EdgeGrid& edges) {
  for (int b = 0; b < std::ssize(own_); ++b) {
    const Branch& branch = branches_.list[b];
    for (const auto& [edge, weight] : branch.edges) losses_[edge][b] = edges.yield(edge) * weight;
    for (int end = 0; branch.core && end < 2; ++end) {
      const int node = branch.core->nodes[end];
      if (node != WireCore::kGrounded) nodes_[node].branches[b] += 2 * end - 1;
    }
  }
  for (int b = 0; b < std::ssize(own_); ++b) {
    for (const auto& [edge, weight] : branches_.list[b].edges) {
      for (const auto& [c, loss] : losses_[edge]) own_[b].coupling[c] += weight * loss;
    }
  }
}

void BranchEquations::form_groups(DisjointSets joined) {
  for (int b = 0; b < std::ssize(own_); ++b) {
    for (const auto& entry : own_[b].coupling) joined.join(b, entry.first);
  }
  for (const Node& node : nodes_) {
    for (const auto& entry : node.branches) joined.join(node.branches.begin()->first, entry.first);
  }
  std::set<std::pair<int, std::string_view>> listed;
  for (int b = 0; b < std::ssize(own_); ++b) {
    const int first = joined.find(b);
    own_[b].group = first == b ? static_cast<int>(groups_.size()) : own_[first].group;
    if (first == b) groups_.emplace_back();
    const int group = own_[b].group;
    const std::string& path = branches_.list[b].path;
    if (listed.emplace(group, path).second) groups_[group].paths.push_back(path);
  }
}

// The unknown J are coupled by A = Δt² (K + Dᵀ P D) / 4. The inductance is M − A, for a diagonal M
// that is large enough to leave it positive. Between bare gaps, K stays, and their closure has it.
void BranchEquations::weigh(int branch) {
  constexpr double kMargin = 1.02;
  const std::optional<WireCore>& core = branches_.list[branch].core;
  Own& own = own_[branch];
  const double quarter = dt_ * dt_ / 4;
  double diagonal = 0;
  for (const auto& [c, k] : own.coupling) {
    if (core || branches_.list[c].core) {
      own.inductance[c] -= quarter * k;
      diagonal += quarter * std::abs(k);
    } else {
      own.impedance[c] = dt_ / 2 * k;
    }
  }
  if (core) {
    double line = 0;
    for (int end = 0; end < 2; ++end) {
      const int n = core->nodes[end];
      if (n == WireCore::kGrounded) continue;
      const double stiffness = quarter * branches_.nodes[n].elastance * nodes_[n].kept;
      for (const auto& [c, sign] : nodes_[n].branches) {
        own.inductance[c] -= stiffness * (2 * end - 1) * sign;
        line += stiffness;
      }
    }
    diagonal += std::max(core->inductance, kMargin * line);
    own.impedance[branch] += core->resistance;
    for (const SkinSection& section : core->skin) {
      own.impedance[branch] += section.resistance * passed_by(section, dt_);
    }
  }
  if (!own.inductance.empty()) own.inductance[branch] += diagonal;
  own.impedance[branch] += 2 * diagonal / dt_;
}

void BranchEquations::add_states(int branch) {
  Own& own = own_[branch];
  LumpedGroup& group = groups_[own.group];
  own.voltage = group.program.state();
  if (!own.inductance.empty()) own.inertia = group.program.state();
  if (const auto& core = branches_.list[branch].core) {
    own.skin.resize(core->skin.size());
    for (int& slot : own.skin) slot = group.program.state();
  }
  for (const EdgeWeight& next : branches_.list[branch].edges) {
    if (own.swept.terms().empty() || std::ssize(group.samples.back().edges) == kLongestSum ||
        group.samples.back().edges.back().edge.index[0] != next.edge.index[0]) {
      own.swept.add(1, Linear(group.samples.emplace_back(group.program.given()).slot));
    }
    group.samples.back().edges.push_back(next);
  }
  if (std::ssize(own.swept.terms()) > kLongestSum / 2) {
    own.swept = Linear(group.program.keep(own.swept));
  }
}

void BranchEquations::add_drive(int branch) {
  Own& own = own_[branch];
  own.drive = 0.5 * (Linear(own.voltage) + own.swept);
  for (const auto& [c, inductance] : own.inductance) {
    own.drive.add(2 * inductance / dt_, Linear(own_[c].inertia));
    program_of(branch).add_energy(own.inertia, own_[c].inertia, inductance / 2);
  }
  const std::optional<WireCore>& core = branches_.list[branch].core;
  if (!core) return;
  for (int end = 0; end < 2; ++end) {
    const int n = core->nodes[end];
    if (n == WireCore::kGrounded) continue;
    own.drive.add((1 - 2 * end) * branches_.nodes[n].elastance * nodes_[n].kept,
                  Linear(nodes_[n].charge));
  }
  for (std::size_t k = 0; k < own.skin.size(); ++k) {
    own.drive.add(core->skin[k].resistance * passed_by(core->skin[k], dt_), Linear(own.skin[k]));
  }
}

Linear BranchEquations::flow(const Row& weights) const {
  Linear sum;
  for (const auto& [branch, weight] : weights) sum.add(weight, current(branch).value);
  return sum;
}

void BranchEquations::advance_branch(int branch) {
  const Own& own = own_[branch];
  Program& program = program_of(branch);
  const Linear j = current(branch).value;
  program.advance(own.voltage, own.swept - dt_ * flow(own.coupling));
  if (own.inertia >= 0) program.advance(own.inertia, 2 * j - Linear(own.inertia));
  const std::optional<WireCore>& core = branches_.list[branch].core;
  for (std::size_t k = 0; core && k < own.skin.size(); ++k) {
    const double passed = passed_by(core->skin[k], dt_);
    program.advance(own.skin[k], (2 * passed - 1) * Linear(own.skin[k]) + 2 * (1 - passed) * j);
    program.add_energy(own.skin[k], own.skin[k], core->skin[k].resistance / core->skin[k].rate / 2);
  }
}

void BranchEquations::advance_node(std::size_t node) {
  Node& own = nodes_[node];
  Program& program = program_of(own.branches.begin()->first);
  own.middle = own.kept * (Linear(own.charge) + dt_ / 2 * flow(own.branches));
  program.advance(own.charge, 2 * own.middle - Linear(own.charge));
  program.add_energy(own.charge, own.charge, branches_.nodes[node].elastance / 2);
}

void BranchEquations::finish() {
  for (int b = 0; b < std::ssize(own_); ++b) {
    Own& own = own_[b];
    if (!own.current) own.current = Linear(program_of(b).keep(1 / own.impedance[b] * own.drive));
  }
  for (int b = 0; b < std::ssize(own_); ++b) advance_branch(b);
  for (std::size_t n = 0; n < nodes_.size(); ++n) advance_node(n);
  for (const auto& [edge, losses] : losses_) {
    groups_[group_of(losses.begin()->first)].deposits.push_back({edge, -dt_ * flow(losses)});
  }
  for (LumpedGroup& group : groups_) {
    group.anchor = group.deposits[group.deposits.size() / 2].edge.index[0];
  }
}

Reading BranchEquations::current(int branch) const {
  return {group_of(branch), own_[branch].current.value_or(Linear())};
}

Reading BranchEquations::voltage(int branch) const {
  return {group_of(branch), flow(impedance(branch)) - drive(branch)};
}

Reading BranchEquations::line_charge(int branch) const {
  Linear sum;
  double ends = 0;
  for (const int n : branches_.list[branch].core.value_or(WireCore{}).nodes) {
    if (n == WireCore::kGrounded) continue;
    sum.add(1 / branches_.nodes[n].length, nodes_[n].middle);
    ++ends;
  }
  return {group_of(branch), 1 / std::max(1.0, ends) * sum};
}

}  // namespace yeescope
