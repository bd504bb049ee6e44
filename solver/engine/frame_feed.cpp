#include "engine/frame_feed.h"

#include "yeescope/error.h"

namespace yeescope {

FrameFeed::FrameFeed(const Ensemble& ensemble, const RunOptions& options,
                     const std::filesystem::path& folder) {
  const Model& model = *ensemble.plan.model;
  Group& group = ensemble.group;
  const auto on_root = [&](bool holds) { return group.any_of(group.is_root() && holds); };
  if (!on_root(options.frames != nullptr)) return;
  const bool may_drop = on_root(options.drop_frames.value_or(model.spec().frames.drop));
  group.agree([&] {
    if (!model.frames) {
      throw InputError("frames", "a consumer needs a plan made with PlanOptions::frames");
    }
    CaptureRequest request{model.frames->monitors, model.frames->every, true, may_drop};
    if (!model.spec().frames.every) {
      // A resonator may ring a thousand times as long as was expected.
      constexpr Index kUnthinned = 256;
      request.thin_after = std::max(kUnthinned * request.every, model.stop.expected_steps);
    }
    if (group.is_root()) {
      stitcher_.emplace(ensemble, *model.frames, *options.frames, request, folder);
    } else {
      sender_.emplace(ensemble, request, idle_worker_.emplace(kCaptureSlots + 1),
                      [](const Captured& /*sent*/) {});
    }
  });
}

Capture* FrameFeed::capture() {
  if (stitcher_) return &stitcher_->capture();
  return sender_ ? &*sender_ : nullptr;
}

void FrameFeed::finish(Summary& summary) {
  if (stitcher_) stitcher_->finish(summary);
}

}  // namespace yeescope
