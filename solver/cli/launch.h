#pragma once

#include <functional>

#include "cli/commands.h"

namespace yeescope::cli {

inline bool needs_ranks(TransportKind transport) {
  return transport == TransportKind::nccl || transport == TransportKind::mpi;
}

/// How a command was started: alone, or as one of several ranks.
class Launch {
 public:
  /// Calls `work`, as a rank if a launcher started several processes or `transport` needs one.
  static ExitStatus enter(TransportKind transport, double timeout,
                          const std::function<ExitStatus(const Launch&)>& work);

  /// Only this process prints, and shows frames.
  [[nodiscard]] bool speaks() const { return ranks_ == nullptr || ranks_->rank() == 0; }
  [[nodiscard]] const Ranks* ranks() const { return ranks_; }

  void agree(const std::function<void()>& work) const;
  [[nodiscard]] Plan plan(const std::function<Scene()>& load, const PlanOptions& options) const;

 private:
  explicit Launch(const Ranks* ranks) : ranks_(ranks) {}

  const Ranks* ranks_;
};

}  // namespace yeescope::cli
