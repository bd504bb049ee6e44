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

/// All that stepping changes of one field set, halos and spare copies included.
template <class Real>
std::vector<Bytes> changing_memory(const ShardBuffers<Real>& buffers, int set) {
  std::vector<Bytes> all{as_bytes(buffers.sets[set].lumped_slots),
                         as_bytes(buffers.media.sets[set].excess)};
  for (const State<Real>& copy : buffers.sets[set].copies) {
    all.insert(all.end(), {as_bytes(copy.records), as_bytes(copy.x_memory)});
  }
  for (const auto& copy : buffers.media.sets[set].poles) {
    all.insert(all.end(), {as_bytes(copy[kElectric]), as_bytes(copy[kMagnetic])});
  }
  return all;
}

}  // namespace yeescope
