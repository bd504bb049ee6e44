// The state and tables of dispersive and coupled media, counted without meshing them.
#pragma once

#include <array>
#include <vector>

#include "kernels/coupled.h"
#include "mesh/geometry.h"
#include "plan/slab.h"

namespace yeescope {

struct Phase;

/// What one x plane holds.
struct PlaneMedia {
  std::array<Index, 2> pole_blocks{};
  std::array<Index, 2> cut_slots{};
  std::array<std::array<IndexRange, 2>, 2> pole_bounds{};  ///< By field, along y and z.
  Index coupled_segments = 0;
  Index coupled_entries = 0;
};

/// By stored plane; empty if the scene has no such media.
std::vector<PlaneMedia> count_media_state(const Geometry& geometry, int threads);

/// The blocks of pole state in a segment that holds these dispersive substances.
int segment_blocks(const Geometry& geometry, const std::vector<int>& substances, bool cut,
                   Field field);

/// One field's poles in one shard.
struct PolePlan {
  std::vector<Index> starts{};  ///< The first block of each local plane, and of what follows.
  Index blocks = 0;
  Index global_start = 0;  ///< The blocks of all the planes before the slab.
  /// The state of the plane before the slab ends this many blocks in, if a sweep advances it. As
  /// many again are unused, so that a halo of this size never overlaps one that is being received.
  Index halo_blocks = 0;
  Index slots = 0;
  Index cut_slots = 0;
  Index poles = 0;
  std::array<IndexRange, 3> bounds{};
};

struct CoupledPlan {
  CoupledColumns columns{};
  std::vector<Index> starts{};  ///< The first segment of each local plane, and of what follows.
  Index segments = 0;
  Index global_start = 0;
  Index entries = 0;
};

struct MediaPlan {
  std::array<PolePlan, 2> poles{};
  CoupledPlan coupled{};

  /// The values in its tables, which pass through the host.
  [[nodiscard]] Index table_values() const {
    return (2 * (poles[0].cut_slots + poles[1].cut_slots) +
            coupled.entries * coupled.columns.count()) *
           kEntrySize;
  }
};

MediaPlan plan_media(const Geometry& geometry, const std::vector<PlaneMedia>& planes,
                     const Slab& slab, Schedule schedule);

/// Why a sweep of this scene can take only one step; null if nothing holds it to that.
const char* media_hold_on_steps(const Geometry& geometry);
/// Adds the phases that carry the state of poles across cuts, and that solve for E.
void add_media_phases(const MediaPlan& media, const Layout& layout, std::vector<Phase>& phases);

}  // namespace yeescope
