// The samples at terminals that cross between shards (see plan/lumped_plan.h).
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "transport/transport.h"

namespace yeescope {

/// Carries the parcels whose two ends are in this process, each on its sender's own stream.
class LocalParcels {
 public:
  LocalParcels(const PlanData& plan, const LocalShards& shards);

  void trade();

 private:
  struct Party {
    Endpoint* shard;
    std::unique_ptr<Event> sampled;
    std::unique_ptr<Event> sent;
  };

  int sets_;
  std::vector<Parcel> parcels_;
  std::map<std::size_t, Party> parties_;  // by shard
};

}  // namespace yeescope
