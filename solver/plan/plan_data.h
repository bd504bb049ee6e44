#pragma once

#include <memory>
#include <vector>

#include "model/model.h"
#include "plan/phases.h"
#include "plan/shard_plan.h"
#include "plan/work.h"
#include "yeescope/plan.h"

namespace yeescope {

namespace helmholtz {
struct RoomPlan;
}

struct PlanData {
  std::shared_ptr<const Model> model;
  PlanConfig config{};
  std::vector<Choice> selection{};
  std::vector<ShardPlan> shards{};
  std::vector<Phase> phases{};
  std::vector<Parcel> parcels{};
  std::vector<Index> workspaces{};  ///< Bytes, by device.
  bool samples_halo = false;
  bool edges_first = true;
  int host_threads = 1;
  double seconds = 0;  ///< What planning took.
  Tally work{};        ///< In one step, on the device that takes longest.
  std::size_t slowest_device = 0;
  /// The other solver has this in place of a model, and uses only the config and the workspaces.
  std::shared_ptr<const helmholtz::RoomPlan> room{};

  /// Whether batches that are alike queue just the same, all in one process and on one GPU.
  [[nodiscard]] bool can_replay() const;
};

/// Throws `InputError` if the plan is not one of FDTD.
const Model& model_of(const Plan& plan);

PlanData make_plan(std::shared_ptr<const Model> model, const PlanOptions& options,
                   const Machine& machine);

/// Throws `InputError` if all the machine's memory together cannot hold the grid's fields.
void check_could_fit(const Grid& grid, const Machine& machine);

}  // namespace yeescope
