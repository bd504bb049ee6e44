#pragma once

#include <optional>

#include "launch/launch_settings.h"

namespace yeescope::gui {

/// What the plan expects of a launch, or why there can be none.
struct Estimate {
  std::optional<PlanConfig> config{};
  QString refusal{};
  double runs = 1;
  double at_once = 1;  ///< How many of a sweep's runs.

  /// Labelled lines for a reader.
  [[nodiscard]] QList<std::pair<QString, QString>> lines() const;
  /// The memory that it takes on the device of this name.
  [[nodiscard]] double bytes_on(const std::string& device) const;
};

/// It may take a while, and never throws.
Estimate estimate_run(const SceneSource& scene, const LaunchSettings& settings,
                      const Machine& machine);

}  // namespace yeescope::gui
