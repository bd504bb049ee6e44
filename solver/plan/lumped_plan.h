// The groups of ports, circuits and wires, cut among the shards. Every shard that holds an edge of
// a group takes the whole of its step, from the same samples, so only those samples cross cuts.
#pragma once

#include <span>
#include <vector>

#include "kernels/lumped.h"
#include "model/lumped/lumped.h"

namespace yeescope {

struct LumpedPlan {
  struct Member {
    int group = 0;
    int first_state = 0;  ///< A group's states are in consecutive slots.
    bool owned = false;
  };

  /// A value of E that a sweep of several steps changes after its first.
  struct KickedEdge {
    Site site{};
    int axis = 0;
    int slot = 0;
  };

  std::vector<Member> members{};
  std::vector<const LumpedGroup::Input*> inputs{};
  std::vector<LumpedRow> rows{};
  std::vector<LumpedTerm> terms{};
  /// Of the passes' rows, and then their end. The first pass takes the samples and the inputs.
  std::vector<int> starts{0};
  int states = 0;  ///< They are the first slots.
  int slots = 0;
  std::vector<KickedEdge> kicks{};
  /// The runs of its own planes that hold samples. They are stepped once ahead of such a sweep.
  std::vector<IndexRange> ahead{};

  [[nodiscard]] int passes() const { return static_cast<int>(starts.size()) - 1; }
  /// Those that one launch takes, from the first of some.
  [[nodiscard]] IndexRange next_launch(IndexRange passes) const;
};

/// The samples that one shard gives another at each step, for each field set.
struct Parcel {
  std::array<std::size_t, 2> shards{};  ///< From, and to.
  std::array<IndexRange, 2> slots{};    ///< In each.
};

struct Model;
struct ShardPlan;

/// Gives each shard its part, and lists the parcels in the order of their senders.
std::vector<Parcel> plan_lumped(const Model& model, std::span<ShardPlan> shards);

}  // namespace yeescope
