// The places on wires that must be nodes: their ends, and where they meet each other or a gap.
#pragma once

#include <span>
#include <vector>

#include "model/disjoint_sets.h"
#include "model/lumped/gaps.h"

namespace yeescope {

class Junctions {
 public:
  struct Stop {
    double arc = 0;  ///< From the wire's first point.
    int site = 0;
  };

  /// Wires join where their axes meet, also across periodic faces.
  Junctions(std::span<const Wire> wires, const Grid& grid);

  /// A site that is on no wire.
  int add_site(const Vec3& point);
  /// The site at a place on a wire, which is made if there is none.
  int site_on(std::size_t wire, double arc);

  /// In order along the wire.
  [[nodiscard]] const std::vector<Stop>& stops(std::size_t wire) const { return stops_[wire]; }
  /// The same number for sites that are joined.
  int joint_of(int site) { return joints_.find(site); }
  /// Where the joint is, or its periodic image if the site is at that.
  Vec3 point_of(int site);

  [[nodiscard]] Vec3 point_at(std::size_t wire, double arc) const;
  /// The wire's own points that lie strictly between two places.
  [[nodiscard]] std::span<const Vec3> corners(std::size_t wire, Interval arcs) const;

 private:
  struct Piece {
    std::size_t wire = 0;
    std::size_t first = 0;
    Bounds bounds{};
  };

  [[nodiscard]] double reach_of(std::size_t wire) const { return wires_[wire].radius / 10; }
  void join_if_met(const Piece& a, const Piece& b);
  void join_crossings();
  void join_across_periods(const Grid& grid);

  std::span<const Wire> wires_;
  std::vector<std::vector<double>> arcs_;
  std::vector<std::vector<Stop>> stops_;
  std::vector<Vec3> points_;
  DisjointSets joints_;
  double shortest_period_ = kEndless;
};

}  // namespace yeescope
