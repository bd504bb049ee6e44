// The event stream of `yeescope run --events`: one JSON object a line. See docs/events.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "yeescope/run.h"

namespace yeescope {

/// The run is planned, and its set-up begins.
struct StartEvent {
  std::string folder{};
  double time_step = 0;
  std::int64_t expected_steps = 0;
  std::int64_t most_steps = 0;
};

/// The result folder is in place.
struct ResultEvent {
  std::string folder{};
  Ending ended_by = Ending::steps;
  std::int64_t steps = 0;
  double energy_ratio = 0;
};

using RunEvent = std::variant<StartEvent, Progress, Frame, ResultEvent>;

/// One line, without its end. A frame's values are rounded to 1/30000 of their array's peak.
std::string format_event(const RunEvent& event);
/// Nothing, if the line is not a whole event of a known kind: a launcher may print its own.
std::optional<RunEvent> parse_event(std::string_view line);

/// The points that all slices of a streamed frame share.
inline constexpr std::size_t kStreamedPoints = 50'000;

/// `E` and `H` on the frame's slices, on every few lines if they have over `most_points` together.
Frame thin_frame(const Frame& frame, std::size_t most_points = kStreamedPoints);

/// Writes one run's events from a thread of its own, so a reader that is slow, or has gone, never
/// holds up the run. It loses frames and progress instead.
class EventWriter {
 public:
  /// It takes the file descriptor, and closes it once all that is queued is written.
  explicit EventWriter(int descriptor);
  ~EventWriter();
  EventWriter(const EventWriter&) = delete;
  EventWriter& operator=(const EventWriter&) = delete;

  void start(const Plan& plan, const std::filesystem::path& folder) {
    start(plan.config(), folder);
  }
  void start(const PlanConfig& config, const std::filesystem::path& folder);
  /// Call it at every look. It keeps enough of them for a smooth curve.
  void progress(const Progress& progress);
  void result(const Result& result);

  /// A consumer that streams up to ten frames a second, and must not outlive this writer. It passes
  /// every frame on to `other`. Without one, it sets that pace by being slow, so give it to a run
  /// that may drop frames: the devices then never sample those that would not be sent.
  [[nodiscard]] std::unique_ptr<FrameConsumer> frames(std::unique_ptr<FrameConsumer> other = {});

 private:
  class Queue;
  class Frames;
  std::unique_ptr<Queue> queue_;
  Progress sent_;
};

}  // namespace yeescope
