// Topology optimisation of a scene's designs. See docs/inverse-design.md.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "yeescope/design.h"

namespace yeescope {

/// Within an optimisation's folder: what `save_design` writes, and the result of a plain run of it.
inline constexpr const char* kDesignFolder = "design";
inline constexpr const char* kConfirmationFolder = "confirmation";

/// A row of the table `history`.
struct Iteration {
  std::int64_t number = 0;  ///< From 1. The one after the last stage is of the thresholded design.
  double sharpness = 0;
  double grey = 0;  ///< The mean of 4ρ(1 − ρ) over the meshed pixels: 0 once all are 0 or 1.
  Evaluation evaluation{};
  bool remembered = false;  ///< Whether the folder held it already.
};

/// The callbacks are called on the caller's thread, on every rank.
struct OptimizeOptions {
  PlanOptions plan{};
  /// Whether to replace a result, or the optimisation of another scene. Else they are refused.
  bool replace = false;
  const Ranks* ranks = nullptr;
  /// It is given a frame for each iteration, on the caller's thread. Only rank 0's is used.
  FrameConsumer* frames = nullptr;
  std::function<void(const DesignProblem&)> on_start{};
  /// Of the solve that is under way. Returning false stops, and keeps the finished iterations.
  std::function<bool(const Progress&)> on_progress{};
  std::function<void(const Iteration&)> on_iteration{};
};

/// Takes the scene's stages, going on from whatever `folder` holds of them, and then saves and
/// solves the thresholded design.
Result optimize(const Scene& scene, const std::filesystem::path& folder,
                const OptimizeOptions& options = {});

/// Thresholds a density, and writes into a new or empty folder each design's CSV, GDSII and STL
/// files, and the scene that has them, which it gives.
Scene save_design(const DesignProblem& problem, std::span<const double> density,
                  const std::filesystem::path& folder);

}  // namespace yeescope
