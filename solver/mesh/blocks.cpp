#include "mesh/blocks.h"

#include <deque>

namespace yeescope {
namespace {

class Subdivision {
 public:
  Subdivision(const Geometry& geometry, int plane,
              const std::function<void(const Block&, const Stack&)>& visit, int margin)
      : geometry_(geometry), margin_(margin), x_(reach(0, {plane, plane + 1})), visit_(visit) {}

  void cover(const Block& whole) {
    Bounds plane = domain_of(geometry_.grid());
    plane[0] = x_;
    descend(whole, geometry_.near(plane), 0);
  }

 private:
  void descend(const Block& block, const Stack& outer, std::size_t depth) {
    if (stacks_.size() == depth) stacks_.emplace_back();
    Stack& stack = stacks_[depth];
    const IndexRange cells = segment_cells(geometry_.grid()[2], block.segments);
    outer.narrow({x_, reach(1, block.rows), reach(2, cells)}, stack);
    if (stack.bodies.empty() || (block.rows.size() == 1 && block.segments.size() == 1)) {
      visit_(block, stack);
      return;
    }
    const auto side = block.segments.size() > 1 && cells.size() >= block.rows.size()
                          ? &Block::segments
                          : &Block::rows;
    Block low = block;
    Block high = block;
    (low.*side).end = (high.*side).begin = (block.*side).begin + (block.*side).size() / 2;
    descend(low, stack, depth + 1);
    descend(high, stack, depth + 1);
  }

  [[nodiscard]] Interval reach(int axis, IndexRange indices) const {
    if (margin_ == 0) return geometry_.influence(axis, indices);
    const Axis& along = geometry_.grid()[axis];
    if (along.periodic() && indices.end + margin_ > along.cells()) return along.domain();
    return geometry_.influence(axis, {std::max(0, indices.begin - margin_),
                                      std::min(indices.end + margin_, along.cells() + 1)});
  }

  const Geometry& geometry_;
  int margin_;
  Interval x_;
  const std::function<void(const Block&, const Stack&)>& visit_;
  std::deque<Stack> stacks_;  // one for each depth, so that their storage is reused
};

}  // namespace

IndexRange segment_cells(const Axis& z, IndexRange segments) {
  return {segments.begin * kSegmentCells, std::min(segments.end * kSegmentCells, z.stored())};
}

void visit_cells(const Geometry& geometry, int plane, int row, IndexRange cells, const Stack& outer,
                 const std::function<void(int, const Stack&)>& visit) {
  if (outer.bodies.empty() || cells.size() == 1) {
    for (int k = cells.begin; k < cells.end; ++k) visit(k, outer);
    return;
  }
  const int middle = cells.begin + cells.size() / 2;
  for (const IndexRange half : {IndexRange{cells.begin, middle}, IndexRange{middle, cells.end}}) {
    const Bounds box{geometry.influence(0, {plane, plane + 1}),
                     geometry.influence(1, {row, row + 1}), geometry.influence(2, half)};
    visit_cells(geometry, plane, row, half, outer.narrowed(box), visit);
  }
}

void visit_blocks(const Geometry& geometry, int plane,
                  const std::function<void(const Block&, const Stack&)>& visit, int margin) {
  const Grid& grid = geometry.grid();
  const Block whole{{0, grid[1].stored()}, {0, divide_up(grid[2].stored(), kSegmentCells)}};
  Subdivision(geometry, plane, visit, margin).cover(whole);
}

}  // namespace yeescope
