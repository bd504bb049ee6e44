#include "cli/launch.h"

#include <fmt/format.h>

namespace yeescope::cli {

ExitStatus Launch::enter(TransportKind transport, double timeout,
                         const std::function<ExitStatus(const Launch&)>& work) {
  if (Ranks::launched() < (needs_ranks(transport) ? 1 : 2)) return work(Launch(nullptr));

  // Errors are printed while the ranks are together, since the first to exit ends the others.
  const Ranks ranks({.timeout = timeout});
  const Launch launch(&ranks);
  try {
    return work(launch);
  } catch (const std::exception& error) {
    if (ranks.broken()) {
      fmt::print(stderr, "error: rank {}: {}\n", ranks.rank(), error.what());
      Ranks::abort(kFailure);
    }
    if (launch.speaks()) fmt::print(stderr, "error: {}\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kFailure;
  }
}

void Launch::agree(const std::function<void()>& work) const {
  ranks_ != nullptr ? ranks_->agree(work) : work();
}

Plan Launch::plan(const std::function<Scene()>& load, const PlanOptions& options) const {
  std::unique_ptr<Scene> scene;
  agree([&] { scene = std::make_unique<Scene>(load()); });
  return ranks_ != nullptr ? ranks_->plan(*scene, options) : Plan(std::move(*scene), options);
}

}  // namespace yeescope::cli
