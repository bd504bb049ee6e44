#include "helmholtz/near_list.h"

namespace yeescope::helmholtz {

// At this many times its reach, a patch's rule of p + 1 points errs by about 6^−2(p+1).
NearList::NearList(const Wall& wall, std::span<const Target> targets) {
  constexpr double kReaches = 2.2;
  constexpr std::size_t kBlock = 64;
  const auto is_near = [&](int patch, const Point& point, double margin) {
    return length(point - wall.centres()[patch]) < kReaches * wall.reaches()[patch] + margin;
  };
  std::vector<int> candidates;
  for (std::size_t first = 0; first < targets.size(); first += kBlock) {
    const std::span block = targets.subspan(first, std::min(kBlock, targets.size() - first));
    const Point& middle = block[block.size() / 2].position;
    double radius = 0;
    for (const Target& target : block) radius = std::max(radius, length(target.position - middle));
    candidates.clear();
    for (int patch = 0; patch < wall.patch_count(); ++patch) {
      if (is_near(patch, middle, 1.001 * radius)) candidates.push_back(patch);
    }
    for (const Target& target : block) {
      const auto number = static_cast<int>(first_pairs.size());
      first_pairs.push_back(static_cast<int>(pairs.size()));
      for (const int patch : candidates) {
        if (is_near(patch, target.position, 0)) pairs.push_back({number, patch});
      }
    }
  }
  first_pairs.push_back(static_cast<int>(pairs.size()));
}

}  // namespace yeescope::helmholtz
