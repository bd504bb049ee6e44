#include "model/lumped/closure.h"

#include <fmt/format.h>

#include <set>

#include "circuits/sparse_lu.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// A part takes in i = C x + D e + F u at its ports, for e = v + R i. The gaps give v = w − Z i,
// where w is their voltage when open. So:
//   (1 + D (Z − R)) i = C x + D w + F u,   e = w + (R − Z) i
// Parts whose gaps share edges are one such system. It has a variant for each state of the
// switches.
class Cluster {
 public:
  Cluster(const std::vector<GapPart*>& parts, BranchEquations& equations, LumpedGroup& group)
      : equations_(equations), group_(group), program_(group.program) {
    for (GapPart* part : parts) add_member(*part);
    list_variants();
  }

  void close() {
    std::vector<Linear> open;
    for (Member& member : members_) {
      for (int p = 0; p < member.network().ports(); ++p) {
        member.drive(p) = -1 * equations_.drive(member.part->branches[p]);
      }
      for (const int slot :
           keep_rows(member, member.network().first_port(), member.ports().size())) {
        open.emplace_back(slot);
      }
    }
    const std::vector<Linear> currents = solve(open);
    for (Member& member : members_) {
      for (int p = 0; p < member.network().ports(); ++p) {
        for (const auto& [q, excess] : excess_[member.first + p]) {
          member.drive(p).add(-excess, currents[q]);
        }
        equations_.close(member.part->branches[p], -1 * currents[member.first + p]);
      }
      advance(member);
    }
  }

 private:
  static constexpr std::size_t kMostVariants = 256;

  struct Member {
    GapPart* part;
    int first;                      // its first port, among the cluster's
    std::vector<int> states{};      // their slots
    std::vector<Linear> columns{};  // x, e and u

    [[nodiscard]] const SteppedNetwork& network() const { return part->network; }
    [[nodiscard]] IndexRange ports() const { return {first, first + network().ports()}; }
    Linear& drive(int port) { return columns[network().first_port() + port]; }
  };

  void add_member(GapPart& part) {
    Member& member = members_.emplace_back(&part, static_cast<int>(ports_.size()));
    for (const int branch : part.branches) ports_.emplace(branch, ports_.size());
    for (const SteppedNetwork::State& state : part.network.states) {
      const int slot = member.states.emplace_back(program_.state(state.initial));
      member.columns.emplace_back(slot);
      program_.add_energy(slot, slot, state.storage);
    }
    member.columns.resize(member.columns.size() + part.branches.size());
    for (const auto& source : part.sources) member.columns.emplace_back(group_.add_input(source));
  }

  void list_variants() {
    std::set<int> changes;
    for (const Member& member : members_) {
      for (const auto& epoch : member.network().epochs) changes.insert(epoch.step);
    }
    std::vector<SteppedNetwork::Epoch> epochs;
    for (const int step : changes) {
      std::vector<int> matrices(members_.size());
      std::ranges::transform(members_, matrices.begin(), [&](const Member& member) {
        return matrix_at(member.network().epochs, step);
      });
      const auto variant = std::ranges::find(variants_, matrices) - variants_.begin();
      if (variant == std::ssize(variants_)) variants_.push_back(matrices);
      epochs.push_back({step, static_cast<int>(variant)});
      if (variants_.size() <= kMostVariants) continue;
      throw InputError(members_.front().part->path,
                       fmt::format("with the circuits that share its gaps, its switches have over "
                                   "{} settings",
                                   kMostVariants));
    }
    if (variants_.size() == 1) return;
    selector_ =
        group_.add_input([epochs](const Moment& moment) { return matrix_at(epochs, moment.step); });
  }

  [[nodiscard]] const SteppedNetwork::Matrix& matrix(const Member& member,
                                                     std::size_t variant) const {
    return member.network().matrices[variants_[variant][&member - members_.data()]];
  }

  // `sums` are by row, and then by variant.
  std::vector<int> keep(const std::vector<std::vector<Linear>>& sums) {
    std::vector<int> slots(sums.size());
    std::ranges::transform(sums, slots.begin(), [&](const auto& variants) {
      return program_.keep(variants, selector_);
    });
    return slots;
  }

  std::vector<int> keep_rows(const Member& member, int first, int count) {
    std::vector sums(count, std::vector<Linear>(variants_.size()));
    for (std::size_t variant = 0; variant < variants_.size(); ++variant) {
      for (const auto& [row, column, value] : matrix(member, variant)) {
        if (row < first || row >= first + count) continue;
        sums[row - first][variant].add(value, member.columns[column]);
      }
    }
    return keep(sums);
  }

  [[nodiscard]] circuits::SparseLu<circuits::Wide> factorised(std::size_t variant) const {
    std::vector<circuits::SparseRow<circuits::Wide>> rows(ports_.size());
    for (const Member& member : members_) {
      const int shift = member.first - member.network().first_port();
      for (int p = member.first; p < member.ports().end; ++p) rows[p][p] = 1;
      for (const auto& [row, column, value] : matrix(member, variant)) {
        if (!member.ports().contains(row + shift) || !member.ports().contains(column + shift)) {
          continue;
        }
        for (const auto& [q, excess] : excess_[column + shift]) {
          rows[row + shift][q] += circuits::Wide{value} * excess;
        }
      }
    }
    circuits::SparseLu<circuits::Wide> system(std::move(rows));
    if (system.dependent_row() < 0 && !system.too_dense()) return system;
    throw InputError(
        members_.back().part->path,
        "it has no one solution in its gaps, as when ideal sources or shorts share one");
  }

  std::vector<Linear> solve(const std::vector<Linear>& open) {
    for (const Member& member : members_) {
      for (int p = 0; p < member.network().ports(); ++p) {
        BranchEquations::Row& row = excess_.emplace_back();
        for (const auto& [c, z] : equations_.impedance(member.part->branches[p])) {
          row[ports_.at(c)] = z;
        }
        row[member.first + p] -= member.network().reference[p];
      }
    }
    std::vector sums(open.size(), std::vector<Linear>(variants_.size()));
    for (std::size_t variant = 0; variant < variants_.size(); ++variant) {
      const auto system = factorised(variant);
      for (std::size_t q = 0; q < open.size(); ++q) {
        std::vector<circuits::Wide> column(open.size());
        column[q] = 1;
        column = system.solve(std::move(column));
        for (std::size_t p = 0; p < open.size(); ++p) {
          sums[p][variant].add(static_cast<double>(column[p]), open[q]);
        }
      }
    }
    const std::vector<int> slots = keep(sums);
    return {slots.begin(), slots.end()};
  }

  void advance(const Member& member) {
    const SteppedNetwork& network = member.network();
    const std::vector<int> next = keep_rows(member, 0, network.first_port());
    for (std::size_t n = 0; n < next.size(); ++n) program_.advance(member.states[n], next[n]);
    const int group = equations_.group_of(member.part->branches.front());
    for (const int slot :
         keep_rows(member, network.first_port() + network.ports(), network.outputs)) {
      member.part->outputs.push_back({group, Linear(slot)});
    }
  }

  BranchEquations& equations_;
  LumpedGroup& group_;
  Program& program_;
  std::vector<Member> members_;
  std::map<int, int> ports_;                  // by branch
  std::vector<BranchEquations::Row> excess_;  // Z − R
  std::vector<std::vector<int>> variants_;    // each member's matrix
  int selector_ = -1;
};

}  // namespace

void close_gaps(std::span<GapPart> parts, BranchEquations& equations,
                std::span<LumpedGroup> groups) {
  std::map<int, int> part_at;
  for (int n = 0; n < std::ssize(parts); ++n) {
    for (const int branch : parts[n].branches) part_at[branch] = n;
  }
  DisjointSets joined(parts.size());
  for (const auto& [branch, part] : part_at) {
    for (const auto& entry : equations.impedance(branch)) {
      joined.join(part, part_at.at(entry.first));
    }
  }
  std::map<int, std::vector<GapPart*>> clusters;
  for (int n = 0; n < std::ssize(parts); ++n) clusters[joined.find(n)].push_back(&parts[n]);
  for (const auto& [first, members] : clusters) {
    Cluster(members, equations, groups[equations.group_of(parts[first].branches.front())]).close();
  }
}

}  // namespace yeescope
