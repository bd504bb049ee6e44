#pragma once

#include "cli/report.h"
#include "yeescope/events.h"

namespace yeescope::cli {

enum class Events : std::uint8_t { off, progress, frames };

/// Whoever follows a run: a terminal, or a program that reads its events.
struct Audience {
  std::unique_ptr<EventWriter> events;
  std::optional<ProgressLine> line;

  void gather(Events wanted);
  void show(const Progress& progress);
  void say(std::string_view text);
  void warn(const std::string& warning);
  void conclude(const Result& result);
};

}  // namespace yeescope::cli
