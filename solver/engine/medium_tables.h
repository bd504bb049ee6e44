#pragma once

#include <vector>

#include "engine/pole_tables.h"
#include "kernels/medium.h"
#include "plan/shard_plan.h"

namespace yeescope {

/// The host's copy of a `MediumTable`.
template <class Real>
struct HostMedium {
  std::vector<Segment> segments;
  std::vector<Real> gain;
  std::vector<Real> keep;
  HostPoles<Real> poles;
};

/// Meshes one slab, halos included, for one field. Each value depends on its global index alone.
template <class Real>
HostMedium<Real> mesh_slab(const Model& model, const Densities& densities, const ShardPlan& shard,
                           Field field, int threads);

}  // namespace yeescope
