#pragma once

#include <compare>
#include <cstddef>
#include <vector>

namespace yeescope {

struct Model;

/// A monitor's patch or, if it has none, its channel.
struct MonitorPart {
  std::size_t monitor = 0;
  std::size_t part = 0;

  auto operator<=>(const MonitorPart&) const = default;
};

/// One of the scene's goals, on the model's monitors.
struct PlacedGoal {
  int turn = 0;
  int band = 0;
  std::vector<std::size_t> frames{};  ///< Its frequencies' places in the band.
  std::vector<MonitorPart> parts{};   ///< All that it reads.
};

/// Throws `InputError`.
std::vector<PlacedGoal> place_goals(const Model& model);

}  // namespace yeescope
