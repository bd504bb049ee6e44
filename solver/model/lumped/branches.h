// Every current that the field does not carry itself, as a branch with one current through it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/lumped/edge_grid.h"

namespace yeescope {

/// A resistor with an inductor across it: R s / (s + rate).
struct SkinSection {
  double resistance = 0;
  double rate = 0;
};

/// What lies between a wire's surface and the grid's view of it, along one segment.
struct WireCore {
  static constexpr int kGrounded = -1;

  std::array<int, 2> nodes{};  ///< Its tail and its head.
  double inductance = 0;
  double resistance = 0;
  std::vector<SkinSection> skin{};
};

struct WireNode {
  double elastance = 0;   ///< Its potential above the grid's, for each coulomb.
  double relaxation = 0;  ///< σ / ε round it.
  double length = 0;      ///< Of the wire that it stands for.
};

struct Branch {
  std::string path;
  std::vector<EdgeWeight> edges;  ///< As `EdgeGrid::fold` gives them.
  std::optional<WireCore> core{};
};

/// One segment of a scene's wire.
struct WireStretch {
  int branch = 0;
  int sign = 1;         ///< −1 if the branch runs against the wire.
  double distance = 0;  ///< Of its middle, from the wire's first point.
  Vec3 middle{};
};

struct Branches {
  std::vector<Branch> list;
  std::vector<WireNode> nodes;
  std::vector<std::vector<WireStretch>> wires;  ///< For each of the scene's, along it.

  int add(Branch branch) {
    list.push_back(std::move(branch));
    return static_cast<int>(list.size()) - 1;
  }
};

}  // namespace yeescope
