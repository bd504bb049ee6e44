// The numbers that a key is likely to want, going by its name and by what holds it.
#include <tuple>

#include "document/starter.h"

namespace yeescope::gui {

bool is_one_of(const std::string& word, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words, [&](const char* each) { return word == each; });
}

double Starter::number(const Type& type, const Role& role) const {
  const std::string& key = role.key;
  const double middle = (band_[0] + band_[1]) / 2;
  switch (type.quantity) {
    case Quantity::length:
      return length(role);
    case Quantity::frequency:
      if (is_one_of(key, {"from", "min"})) return band_[0];
      if (is_one_of(key, {"to", "max"})) return band_[1];
      if (key == "width") return (band_[1] - band_[0]) / 2;
      return key == "damping" ? round_step(middle / 20) : middle;
    case Quantity::time:
      return round_step((role.kind == "run" ? 100 : 1) / middle /
                        numbers_.unit(Quantity::frequency) / numbers_.unit(Quantity::time));
    default:
      break;
  }
  if (key == "count") return role.kind == "repeat" ? 2 : 37;
  if (is_one_of(key, {"pixels", "iterations"})) return 16;
  if (key == "to") return 180;
  if (is_one_of(key, {"impedance", "resistance"})) return 50;
  if (key == "permittivity") return 4;
  if (key == "capacitance") return 1e-12;
  if (key == "inductance") return 1e-9;
  return is_one_of(key, {"from", "theta", "phi", "rotate", "phase", "mode", "k"}) ? 0 : 1;
}

double Starter::length(const Role& role) const {
  // A thin axis is a periodic one, which a shape may overhang.
  const double longest = std::ranges::max(reach_);
  double radius = longest;
  for (const double reach : reach_) {
    radius = reach > longest / 10 ? std::min(radius, reach) : radius;
  }
  if (role.key == "bottom") return centre_[2];
  if (role.key == "top") return centre_[2] + reach_[2];
  if (role.key == "position") return centre_[axis_];
  if (role.key == "waist") return 2 * radius;
  if (role.key == "inner_radius") return radius / 2;
  if (role.kind == "wire") return radius / 200;
  return role.key.ends_with("step") ? radius / 10 : radius;
}

Vec3 Starter::point(const Role& role) const {
  const std::string& key = role.key;
  if (key == "min") return region(role.kind).min;
  if (key == "max") return region(role.kind).max;
  if (is_one_of(key, {"from", "to"})) {
    return plus(centre_, along_axis(2, reach_[2]), key == "to" ? 1 : -1);
  }
  if (key == "step" && role.kind == "repeat") return along_axis(0, 2.5 * reach_[0]);
  if (key.ends_with("step")) return {length(role), length(role), length(role)};
  if (key == "translate") return {};
  // Sources start on one side of a new object, and monitors on the other.
  const double side = !path_.empty() && path_[0] == "monitors" ? 2 : -2;
  return key == "position" ? plus(centre_, along_axis(axis_, reach_[axis_]), side) : centre_;
}

Box3 Starter::region(const std::string& kind) const {
  const std::string collection = path_.empty() ? "" : path_[0];
  if (collection == "domain" || is_one_of(kind, {"fields", "snapshots", "material"})) {
    return domain_;
  }
  // A plane wave or a flux crosses a periodic cell, and in open space has a box round the object.
  const bool is_cell = is_periodic_[(axis_ + 1) % 3] && is_periodic_[(axis_ + 2) % 3];
  if (is_one_of(kind, {"current", "gaussian_beam", "mode", "diffraction"}) ||
      (is_cell && is_one_of(kind, {"plane_wave", "flux", "time_flux"}))) {
    Box3 plane = domain_;
    const bool is_far_end =
        collection == "monitors" || (collection == "ports" && path_.back() != "0");
    plane.min[axis_] = plane.max[axis_] = centre_[axis_] + (is_far_end ? 3 : -3) * reach_[axis_];
    return plane;
  }
  if (is_one_of(collection, {"objects", "grid", "designs"})) {
    const double size = path_.size() > 2 && collection == "objects" ? 0.5 : 1;
    return {plus(centre_, reach_, -size), plus(centre_, reach_, size)};
  }
  if (collection == "monitors" || kind == "plane_wave") {
    const double size = collection == "monitors" ? 3 : 2;
    Box3 box{plus(centre_, reach_, -size), plus(centre_, reach_, size)};
    for (int a = 0; a < 3; ++a) {
      if (is_periodic_[a]) {
        std::tie(box.min[a], box.max[a]) = std::pair(domain_.min[a], domain_.max[a]);
      }
    }
    return box;
  }
  return {centre_, plus(centre_, along_axis(2, reach_[2]))};
}

}  // namespace yeescope::gui
