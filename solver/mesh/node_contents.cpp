// What fills the cell round a node, from which a full tensor is averaged.
#include <map>

#include "mesh/averaging.h"

namespace yeescope {
namespace {

// Sums over the slices of a cell, of anything that tells substances apart.
class FlatFaces {
 public:
  void add(const Bounds& slice, double volume, double label) {
    for (int a = 0; a < 3; ++a) {
      auto& [sum, size] = layers_[a][slice[a].low];
      sum += volume * label;
      size += volume;
    }
  }

  /// The axis along which the contents vary most.
  [[nodiscard]] Vec3 normal() const {
    Vec3 spread{};
    for (int a = 0; a < 3; ++a) {
      for (const auto& [low, layer] : layers_[a]) {
        spread[a] += layer.first * layer.first / layer.second;
      }
    }
    Vec3 along{};
    along[std::ranges::max_element(spread) - spread.begin()] = 1;
    return along;
  }

 private:
  std::array<std::map<double, std::pair<double, double>>, 3> layers_;
};

}  // namespace

Contents Averager::round_node(const Stack& stack, const YeeIndex& node) {
  const auto pieces = [&](int a) { return geometry_->cell_pieces(a, Stagger::node, node[a]); };
  stack.narrow(hull_of({pieces(0), pieces(1), pieces(2)}), cell_);
  std::erase_if(cell_.bodies, is_sheet);
  if (cell_.bodies.empty()) return {{{cell_.base, 1}}};
  for (int a = 0; a < 3; ++a) slice(a, pieces(a));
  std::map<int, double> volumes;
  double total = 0;
  Vec3 tilt{};
  FlatFaces flat;
  const auto add_slice = [&](const Bounds& box) {
    const double volume = box[0].size() * box[1].size() * box[2].size();
    const auto [main, fractions] = survey(box);
    double label = 0;
    for (const auto& [substance, fraction] : fractions) {
      if (geometry_->substances()[substance].pec) continue;
      volumes[substance] += volume * fraction;
      total += volume * fraction;
      label += fraction * std::sqrt(substance + 1.0);
    }
    flat.add(box, volume, label);
    const double weight = volume * main.fraction * (1 - main.fraction);
    tilt = tilt + std::copysign(weight, dot(tilt, main.normal)) * main.normal;
  };
  for (const Interval& x : slices_[0]) {
    for (const Interval& y : slices_[1]) {
      for (const Interval& z : slices_[2]) add_slice({x, y, z});
    }
  }
  Contents contents{.parts = {}, .normal = flat.normal(), .tilted = norm(tilt) > 1e-9 * total};
  if (contents.tilted) contents.normal = (1 / norm(tilt)) * tilt;
  for (const auto& [substance, volume] : volumes) {
    if (volume > 1e-9 * total) contents.parts.emplace_back(substance, volume / total);
  }
  if (contents.parts.empty()) contents.parts = {{0, 1}};
  return contents;
}

}  // namespace yeescope
