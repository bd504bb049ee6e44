#include "cli/audience.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace yeescope::cli {

void Audience::gather(Events wanted) {
  if (wanted == Events::off) {
    line.emplace();
    return;
  }
  // Standard output is kept for the events. Whatever else is printed there joins the messages.
  events = std::make_unique<EventWriter>(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::signal(SIGPIPE, SIG_IGN);
}

void Audience::show(const Progress& progress) {
  if (events) events->progress(progress);
  if (line) line->show(progress);
}

void Audience::say(std::string_view text) {
  if (line) line->clear();
  tell(text);
}

void Audience::warn(const std::string& warning) {
  if (line) line->clear();
  print_warnings({warning});
}

void Audience::conclude(const Result& result) {
  if (line) line->clear();
  if (events) events->result(result);
}

}  // namespace yeescope::cli
