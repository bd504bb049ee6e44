// The scenes of `yeescope bench`.
#pragma once

#include <filesystem>
#include <span>

#include "bench/box_scene.h"
#include "yeescope/plan.h"

namespace yeescope::bench {

struct CaseSize {
  int cells = 0;  ///< Along each side of the usual cube.
  int steps = 0;
  std::filesystem::path scratch;  ///< For the files that its scene names.
};

struct Case {
  const char* name;
  BoxScene (*scene)(const CaseSize& size);
  PlanOptions options{};  ///< Its shards, schedule, ring and frames, where they are set.
};

/// The first is the yardstick P: two passes over an empty periodic box.
std::span<const Case> cases();

}  // namespace yeescope::bench
