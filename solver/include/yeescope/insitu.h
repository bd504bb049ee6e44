// Frames given to ParaView Catalyst, which is loaded only by a run that asks for it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "yeescope/frames.h"

namespace yeescope {

inline constexpr const char* kDefaultLiveAddress = "localhost:22222";
/// Where `render` leaves its most telling frame, within the result folder.
inline constexpr const char* kRenderedStill = "render/still.png";

/// The command line's options `--catalyst`, `--render` and `--live`.
struct CatalystOptions {
  std::vector<std::string> scripts{};
  bool render = false;
  std::optional<std::string> live{};  ///< HOST:PORT of a ParaView that is listening.

  [[nodiscard]] bool any() const { return !scripts.empty() || render || live; }
};

/// A consumer for `RunOptions::frames`, or null if the options ask for nothing. Throws `InputError`
/// for a missing script, a bad address or a build without ParaView. ParaView's engine starts only
/// once in a process, so only one such consumer can be run.
std::unique_ptr<FrameConsumer> make_catalyst_consumer(const CatalystOptions& options);

}  // namespace yeescope
