#include "model/radiation/feeds.h"

#include "model/impressed.h"

namespace yeescope {

std::vector<Feed> add_feeds(const Model& model, CompiledMonitor& monitor) {
  std::vector<Feed> feeds;
  if (!std::ranges::all_of(model.spec().sources, is_impressed) || model.lumped.gives_energy) {
    return feeds;
  }
  for (const Current& current : model.sources.currents) {
    const auto [cosine, sine] = model.sources.signals[current.signal];
    Feed feed{monitor.patches.size(), current.amplitude * std::complex(cosine, sine)};
    Patch patch{current.component};
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = model.grid()[a];
      const Stagger stagger = stagger_of(patch.component, a);
      const Profile& profile = current.profiles[a];
      for (int n = profile.first; n < profile.indices().end; ++n) {
        // Under a symmetry, only half of each current is left.
        const double share = axis.share(stagger, n) * (axis.mirror() ? 2 : 1);
        const double x = axis.position(stagger, n);
        patch.add_point(a, axis, x, axis.blend(stagger, x));
        feed.weights[a].push_back(share * profile.at(n) * axis.extent(stagger, n).size());
      }
    }
    feeds.push_back(std::move(feed));
    monitor.patches.push_back(std::move(patch));
  }
  return feeds;
}

}  // namespace yeescope
