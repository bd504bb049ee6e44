// A shard's part in the ports, circuits and wires.
#pragma once

#include <vector>

#include "analysis/batch.h"
#include "engine/mirror.h"
#include "plan/buffers.h"

namespace yeescope {

template <class Real>
class ShardLumped {
 public:
  ShardLumped(const Model& model, const ShardPlan& shard, const ShardBuffers<Real>& buffers,
              Device& device)
      : model_(model), plan_(shard.lumped), buffers_(buffers), taps_(std::ssize(shard.taps)) {
    for (const auto& set : buffers.sets) {
      inputs_.emplace_back(device, set.lumped_inputs);
      states_.emplace_back(device, set.lumped_slots.part(0, plan_.states));
    }
  }

  /// Gives the states their initial values, which are real. The rest must be zero.
  void start(Stream& stream) const {
    if (plan_.members.empty()) return;
    auto value = states_[0].host().begin();
    for (const LumpedPlan::Member& member : plan_.members) {
      for (const auto& state : program_of(member).states()) *value++ = state.initial;
    }
    states_[0].upload(stream);
    stream.synchronize();
  }

  void load(Stream& stream, const Batch& batch) const {
    for (int set = 0; !plan_.inputs.empty() && set < std::ssize(inputs_); ++set) {
      auto value = inputs_[set].host().begin();
      for (int step = 0; step < batch.steps(); ++step) {
        for (const auto* input : plan_.inputs) *value++ = input->value(batch.moment(set, step));
      }
      inputs_[set].upload(stream);
    }
  }

  void take(Stream& stream, IndexRange passes, int set, const State<Real>& state, int step,
            bool ahead) const {
    const auto& arrays = buffers_.sets[set];
    const Index inputs = std::ssize(plan_.inputs);
    LumpedArgs<Real> args{buffers_.lumped_rows,
                          buffers_.lumped_terms,
                          arrays.lumped_slots,
                          state.records,
                          arrays.lumped_inputs.part(step * inputs, inputs),
                          arrays.recorded.part(step * taps_, taps_),
                          ahead};
    passes.end = std::min(passes.end, plan_.passes());
    while (!passes.empty()) {
      const IndexRange taken = plan_.next_launch(passes);
      args.passes = taken.size();
      std::copy_n(&plan_.starts[taken.begin], taken.size() + 1, args.starts.begin());
      if (args.starts[args.passes] > args.starts[0]) stream.launch(args);
      passes.begin = taken.end;
    }
  }

  void request_states(Stream& stream) const {
    if (plan_.members.empty()) return;
    for (const Mirror<double>& states : states_) states.download(stream);
  }

  /// Adds what each group that it owns holds to the energy of its anchor.
  void add_energies(std::span<double> energies) const {
    for (const LumpedPlan::Member& member : plan_.members) {
      if (!member.owned) continue;
      for (const Mirror<double>& states : states_) {
        energies[model_.lumped.groups[member.group].anchor] +=
            program_of(member).energy(states.host().subspan(member.first_state)) /
            model_.energy_unit();
      }
    }
  }

 private:
  [[nodiscard]] const Program& program_of(const LumpedPlan::Member& member) const {
    return model_.lumped.groups[member.group].program;
  }

  const Model& model_;
  const LumpedPlan& plan_;
  const ShardBuffers<Real>& buffers_;
  Index taps_;
  std::vector<Mirror<double>> inputs_;  // by field set, as is the next
  std::vector<Mirror<double>> states_;
};

}  // namespace yeescope
