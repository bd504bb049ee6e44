#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "yeescope/machine.h"

namespace yeescope {

enum class Ending : std::uint8_t { decay, steps, time, limit, signal, divergence };
inline constexpr std::array kEndingNames{"decay", "steps", "time", "limit", "signal", "divergence"};

/// One shard's measured seconds in a step.
struct ShardProfile {
  double compute = 0;
  double communication = 0;
  double exposed_communication =
      0;  ///< Spent waiting for halos, and so also for a slower neighbour.
};

/// Where a lumped port, a terminal port or a load lies.
struct GapPlace {
  std::string path{};
  std::array<std::array<double, 3>, 2> ends{};  ///< The negative, then the positive.
};

/// The worst of each over a room's frequencies. The errors are relative.
struct RoomSummary {
  double energy_balance = 0;
  std::optional<double> wall_error{};  ///< Of the self-test, as is the next.
  std::optional<double> interior_error{};
  double product_seconds = 0;  ///< The mean of one product with the operator.
};

/// How a run went. `summary.json` has this, and the plan's figures too.
struct Summary {
  std::int64_t steps = 0;
  double time_step = 0;
  std::int64_t cells = 0;
  Ending ended_by = Ending::steps;
  double energy_ratio = 0;   ///< The stored energy at the end, over its peak.
  std::string divergence{};  ///< When and where the fields grew, if they did.
  std::int64_t frames = 0;   ///< Taken by a frame consumer.
  std::int64_t dropped_frames = 0;
  double setup_seconds = 0;
  double stepping_seconds = 0;
  double output_seconds = 0;
  std::vector<std::string> warnings{};
  std::int64_t resumed_at = 0;  ///< The step of the checkpoint from which it last went on, if any.
  std::vector<MemoryUse> memory{};      ///< Of each of the plan's devices.
  std::vector<ShardProfile> profile{};  ///< Of each shard, under `RunOptions::profile`.
  double energy = 0;  ///< Stored at the end, in joules, with E at the last step and H half before.
  std::vector<GapPlace> gaps{};
  /// Then steps are iterations and `energy_ratio` is the residual. It ends by `decay` if GMRES
  /// converged, and by `divergence` if it did not.
  std::optional<RoomSummary> room{};

  [[nodiscard]] double cells_per_second() const {
    return static_cast<double>(cells) * static_cast<double>(steps) / stepping_seconds;
  }
};

}  // namespace yeescope
