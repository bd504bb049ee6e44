#include "engine/shard_state.h"

#include <fmt/format.h>

namespace yeescope {
namespace {

template <class Real>
void list_fields(const ShardPlan& shard, const State<Real>& state, int set,
                 std::vector<StateArray>& arrays) {
  const Layout& layout = shard.layout;
  for (const Component component : kAllComponents) {
    Real* first = state.record(layout, shard.slab.owned().begin) +
                  layout.component(field_of(component), axis_of(component));
    arrays.push_back({fmt::format("{}.{}", name_of(component), set),
                      shard.slab.planes.begin,
                      {1, shard.slab.planes.size(), layout.rows, layout.depth},
                      {0, layout.record, layout.pitch},
                      reinterpret_cast<std::byte*>(first)});
  }
}

// The two frames are the two derivatives that a layer stretches.
template <class Real>
void list_layer(const Model& model, const ShardPlan& shard, const State<Real>& state, int set,
                int axis, Side side, std::vector<StateArray>& arrays) {
  const Layout& layout = shard.layout;
  const Axis& along = model.grid()[axis];
  const IndexRange physical = along.physical_cells();
  // The memory of Bloch ghosts is never used, and differs between schedules.
  std::array box{shard.slab.planes, IndexRange{0, layout.rows - model.grid()[1].ghosts()},
                 IndexRange{0, layout.depth - model.grid()[2].ghosts()}};
  box[axis] = {std::max(box[axis].begin, side == kLow ? 0 : physical.end),
               std::min(box[axis].end, side == kLow ? physical.begin : along.cells())};
  const Site corner{shard.slab.local(box[0].begin), box[1].begin, box[2].begin};
  if (!along.face(side).stretches() || box[axis].empty() ||
      !layout.layers[axis].contains(corner[axis])) {
    return;
  }
  for (const Field field : {kElectric, kMagnetic}) {
    Real* first = state.plane(layout, corner[0]).memory(axis) + layout.memory(field, axis, corner);
    arrays.push_back(
        {fmt::format("layer.{}{}.{}.{}", kAxisNames[axis], "-+"[side], "EH"[field], set),
         box[0].begin,
         {2, box[0].size(), box[1].size(), box[2].size()},
         {layout.memory_size(axis), axis == 0 ? layout.x_memory_record() : layout.record,
          axis == 2 ? layout.layers[2].size() : layout.pitch},
         reinterpret_cast<std::byte*>(first)});
  }
}

// A slice is one block of state. They are numbered plane by plane, in the order of the meshing.
template <class Real>
void list_media(const ShardPlan& shard, const MediaBuffers<Real>& buffers, int set, int copy,
                std::vector<StateArray>& arrays) {
  const auto add = [&](const char* name, const auto& plan, DeviceView<Real> values) {
    if (plan.starts.empty()) return;
    const Index first = plan.starts[shard.slab.owned().begin];
    const Index count = plan.starts.back() - first;
    if (count == 0) return;
    arrays.push_back({fmt::format("{}.{}", name, set),
                      plan.global_start,
                      {1, count, 1, kEntrySize},
                      {0, kEntrySize, kEntrySize},
                      reinterpret_cast<std::byte*>(&values[first * kEntrySize])});
  };
  add("poles.E", shard.media.poles[kElectric], buffers.sets[set].poles[copy][kElectric]);
  add("poles.H", shard.media.poles[kMagnetic], buffers.sets[set].poles[copy][kMagnetic]);
  add("coupled", shard.media.coupled, buffers.sets[set].excess);
}

template <class Real>
void list_spectra(const Model& model, const ShardPlan& shard, DeviceView<Phasor<Real>> sums,
                  std::vector<StateArray>& arrays) {
  for (const ShardPatch& part : shard.patches) {
    const int band = model.monitors.list[part.monitor].band;
    if (band < 0) continue;
    const auto [planes, rows, depth] = part.view.size;
    const Index row = Index{2} * depth;
    arrays.push_back({fmt::format("spectrum.{}.{}", part.monitor, part.patch),
                      part.x_points.begin,
                      {std::ssize(model.monitors.bands[band]), planes, rows, row},
                      {row * rows * planes, row * rows, row},
                      reinterpret_cast<std::byte*>(&sums[part.view.first])});
  }
}

void list_lumped(const Model& model, const ShardPlan& shard, DeviceView<double> slots, int set,
                 std::vector<StateArray>& arrays) {
  for (const LumpedPlan::Member& member : shard.lumped.members) {
    const Index count = std::ssize(model.lumped.groups[member.group].program.states());
    arrays.push_back({.name = fmt::format("lumped.{}.{}", member.group, set),
                      .shape = {1, 1, 1, count},
                      .strides = {0, count, count},
                      .memory = reinterpret_cast<std::byte*>(&slots[member.first_state]),
                      .in_double = true,
                      .is_copy = !member.owned});
  }
}

}  // namespace

template <class Real>
std::vector<StateArray> list_state(const Model& model, const ShardPlan& shard,
                                   const ShardBuffers<Real>& buffers, int copy) {
  std::vector<StateArray> arrays;
  for (int set = 0; set < shard.counts.sets; ++set) {
    const State<Real>& state = buffers.sets[set].copies[copy];
    list_fields(shard, state, set, arrays);
    list_media(shard, buffers.media, set, copy, arrays);
    list_lumped(model, shard, buffers.sets[set].lumped_slots, set, arrays);
    for (int axis = 0; axis < 3; ++axis) {
      for (const Side side : {kLow, kHigh}) {
        list_layer(model, shard, state, set, axis, side, arrays);
      }
    }
  }
  list_spectra(model, shard, buffers.sums, arrays);
  return arrays;
}

template std::vector<StateArray> list_state(const Model&, const ShardPlan&,
                                            const ShardBuffers<float>&, int);
template std::vector<StateArray> list_state(const Model&, const ShardPlan&,
                                            const ShardBuffers<double>&, int);

}  // namespace yeescope
