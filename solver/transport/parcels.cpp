#include "transport/parcels.h"

namespace yeescope {

LocalParcels::LocalParcels(const PlanData& plan, const LocalShards& shards)
    : sets_(plan.model->field_sets) {
  for (const Parcel& parcel : plan.parcels) {
    if (shards.find(parcel.shards[0]) == nullptr || shards.find(parcel.shards[1]) == nullptr) {
      continue;
    }
    parcels_.push_back(parcel);
    for (const std::size_t number : parcel.shards) {
      if (parties_.contains(number)) continue;
      Endpoint* shard = shards.find(number);
      parties_[number] = {shard, shard->device().make_event(), shard->device().make_event()};
    }
  }
}

void LocalParcels::trade() {
  for (const auto& [number, party] : parties_) party.shard->stream().record(*party.sampled);
  for (const Parcel& parcel : parcels_) {
    const Endpoint& from = *parties_[parcel.shards[0]].shard;
    const Party& to = parties_[parcel.shards[1]];
    // Until it has sampled this step, the receiver may still be reading the last parcel.
    from.stream().wait(*to.sampled);
    for (int set = 0; set < sets_; ++set) {
      from.stream().copy(to.shard->lumped_slots(set, parcel.slots[1]),
                         from.lumped_slots(set, parcel.slots[0]));
    }
  }
  for (const auto& [number, party] : parties_) party.shard->stream().record(*party.sent);
  for (const Parcel& parcel : parcels_) {
    parties_[parcel.shards[1]].shard->stream().wait(*parties_[parcel.shards[0]].sent);
  }
}

}  // namespace yeescope
