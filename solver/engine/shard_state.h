// Everything on a device that one step hands to the next. A checkpoint holds what is listed here.
#pragma once

#include <string>
#include <vector>

#include "plan/buffers.h"

namespace yeescope {

/// A shard's slices of an array that spans the whole run. The array's name, shape and values are
/// part of the checkpoint format: they depend on neither the cut, the schedule nor the padding.
struct StateArray {
  std::string name;
  Index first = 0;                 ///< The global index of the shard's first slice.
  std::array<Index, 4> shape{};    ///< Frames, the shard's slices, rows, and values in a row.
  std::array<Index, 3> strides{};  ///< Of the first three, in values of the run's precision.
  std::byte* memory = nullptr;     ///< The first value, on the device.
  bool in_double = false;          ///< Whether its values are so in any run.
  bool is_copy = false;            ///< Whether another shard saves the same values.
};

/// `copy` is the one of the fields that holds the latest step. Halos are left out, since they are
/// exchanged again on resuming.
template <class Real>
std::vector<StateArray> list_state(const Model& model, const ShardPlan& shard,
                                   const ShardBuffers<Real>& buffers, int copy);

/// All that one step of a field set hands to the next in one copy, halos included.
template <class Real>
std::vector<Bytes> changing_memory(const ShardBuffers<Real>& buffers, int set, int copy) {
  const State<Real>& state = buffers.sets[set].copies[copy];
  const auto& media = buffers.media.sets[set];
  std::vector<Bytes> all{as_bytes(buffers.sets[set].lumped_slots),
                         as_bytes(media.excess),
                         as_bytes(state.records),
                         as_bytes(state.x_memory),
                         as_bytes(media.poles[copy][kElectric]),
                         as_bytes(media.poles[copy][kMagnetic])};
  std::erase_if(all, [](const Bytes& bytes) { return bytes.empty(); });
  return all;
}

}  // namespace yeescope
