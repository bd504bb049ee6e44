#include "mesh/lossy_metal.h"

#include <ranges>

#include "mesh/conformal.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

/// The metal at an edge.
struct Contact {
  int substance = -1;
  int sides = 0;        ///< On how many of its four sides metal is seen.
  bool opaque = false;  ///< Whether any that is seen is.
  const Body* sheet = nullptr;
};

/// One of the four edges of a face.
struct Border {
  int along = 0;
  YeeIndex edge{};
  Bounds box{};
  Stack seen{};
  double free = 1;
  bool stepped = false;  ///< Whether curved metal is a staircase here.
};

bool lets_through(const Substance& substance) {
  return substance.surface && substance.surface->conductance > 0;
}

bool curves_metal(const Body* body) { return body->walled && body->shape->curved(); }

Bounds cell_of(const Geometry& geometry, Component component, const YeeIndex& index) {
  return hull_of(geometry.cell_pieces(component, index));
}

// In the order of `FaceCut::lengths`.
std::array<Border, 4> borders_of(const Geometry& geometry, const Stack& stack, int axis,
                                 const YeeIndex& face) {
  std::array<Border, 4> borders;
  for (int n = 0; n < 4; ++n) {
    auto& [along, edge, box, seen, free, stepped] = borders[n];
    along = (axis + 1 + n % 2) % 3;
    const int across = 3 - axis - along;
    edge = face;
    edge[across] += n == 1 || n == 2 ? 1 : 0;
    if (geometry.grid()[across].periodic()) {
      edge[across] = geometry.grid()[across].wrap(edge[across]);
    }
    box = cell_of(geometry, component_of(kElectric, along), edge);
    stack.narrow(box, seen);
    free = free_length(geometry, seen, along, edge);
    // At a conformal body, only a thin wall holds a whole edge.
    stepped = std::ranges::any_of(seen.bodies, curves_metal) &&
              (!has_conformal(seen) || geometry.holds_edge(seen, along, edge));
  }
  return borders;
}

// For metal that holds an edge or cuts a face without being seen at its middle.
Contact topmost_metal(const Geometry& geometry, const Stack& stack) {
  for (const Body* body : std::views::reverse(stack.bodies)) {
    if (!geometry.substances()[body->substance].pec) continue;
    return {body->substance, 0, false, flat_axes(body->shape->bounds()) == 1 ? body : nullptr};
  }
  return {stack.base};
}

Contact contact_at(const Geometry& geometry, const Stack& stack, int axis, const YeeIndex& edge) {
  Contact contact;
  for (const Vec3& point : geometry.beside(axis, edge)) {
    const Body* top = nullptr;
    for (const Body* body : stack.bodies) top = geometry.touches(*body, point) ? body : top;
    const int substance = top != nullptr ? top->substance : stack.base;
    if (!geometry.substances()[substance].pec) continue;
    ++contact.sides;
    contact.opaque = contact.opaque || !lets_through(geometry.substances()[substance]);
    contact.substance = substance;
    contact.sheet = top != nullptr && flat_axes(top->shape->bounds()) == 1 ? top : nullptr;
  }
  return contact.sides > 0 ? contact : topmost_metal(geometry, stack);
}

// Of the curved surface of metal in a box, without its signs. It is zero if there is none.
Vec3 metal_normal(const Stack& stack, const Bounds& box) {
  for (const Body* body : std::views::reverse(stack.bodies)) {
    if (!curves_metal(body)) continue;
    const Bounds within = clipped(box, body->shape->bounds());
    if (flat_axes(within) > 0 || body->shape->classify(within) != Overlap::cut) continue;
    return absolute(body->shape->cover(within).normal);
  }
  return {};
}

// How much loss an edge of a face carries, over what it would on a flat wall. The face is normal to
// `axis` and reaches from the edge along `across`; `cell` is the mean of its sides in those two.
//
// Current crowds at corners and rims more than a grid can show. The two constants make the static
// field on the grid give the known resistance of a square bar, and of a strip whose singular loss
// is cut off at t / 4πe^π from its rim.
double crowding(const Geometry& geometry, const Contact& contact, double cell) {
  constexpr double kCorner = 2;
  constexpr double kRim = 0.38;
  if (contact.sheet == nullptr) return contact.sides == 1 ? kCorner : 1;
  if (contact.sides == 4) return 1;
  const double thickness =
      geometry.substances()[contact.substance].surface.value_or(LossySurface{}).thickness;
  const double cutoff = (thickness > 0 ? thickness : cell / 10) / (4 * kPi * std::exp(kPi));
  return std::max(1.0, kRim * std::log(cell / cutoff));
}

// The H along `axis` meets |n_u| + |n_v| as much wall on a staircase as on the surface. At a lone
// step the field is not the surface's own, and counts for no more than the staircase's excess area.
double staircase_weight(const Vec3& normal, int axis) {
  const double all = normal[0] + normal[1] + normal[2];
  return all > 0 ? std::min(1 / (all - normal[axis]), all) : 1;
}

void add_border(const Geometry& geometry, int substance, double length_over_area,
                Response& response) {
  const auto& surface = geometry.substances()[substance].surface;
  if (!surface || length_over_area <= 0) return;
  // The rest of a response is for the face's free part.
  const double weight = length_over_area * response.conformal_gain;
  response.constant += weight * surface->depth;
  if (geometry.substances()[substance].material.magnetic_poles.empty()) return;
  const auto share = std::ranges::find(response.shares, substance, &PoleShare::substance);
  if (share == response.shares.end()) {
    response.shares.push_back({substance, weight});
  } else {
    share->weight += weight;
  }
}

}  // namespace

bool has_lossy_metal(const Geometry& geometry, const Stack& stack) {
  const auto lossy = [&](int substance) {
    return geometry.substances()[substance].surface.has_value();
  };
  return lossy(stack.base) || std::ranges::any_of(stack.bodies, lossy, &Body::substance);
}

void add_surface_impedance(const Geometry& geometry, const Stack& stack, int axis,
                           const YeeIndex& face, Response& response) {
  for (int a = 0; a < 3; ++a) {
    if (face[a] >= geometry.grid()[a].count(stagger_of(component_of(kMagnetic, axis), a))) return;
  }
  const std::array<Border, 4> borders = borders_of(geometry, stack, axis, face);
  const auto [least, most] = std::ranges::minmax(borders, {}, &Border::free);
  if (most.free == 0 || least.free == 1) return;

  const auto side = [&](int a) { return geometry.grid()[a].extent(Stagger::cell, face[a]).size(); };
  const Bounds box = cell_of(geometry, component_of(kMagnetic, axis), face);
  const Stack cell = stack.narrowed(box);
  const FaceCut cut = cut_of_face(geometry, cell, axis, face);
  const auto* const step = std::ranges::find(borders, true, &Border::stepped);
  for (int n = 0; n < 4; ++n) {
    const Border& border = borders[n];
    // On a staircase, a face between two edges of metal is partly within it, and is no slot.
    const bool alone = border.free == 0 && borders[(n + 2) % 4].free > 0;
    const double held =
        step != borders.end() ? static_cast<double>(alone) : cut.lengths[n] - border.free;
    if (held <= 0) continue;
    const Contact contact = contact_at(geometry, border.seen, border.along, border.edge);
    const int across = 3 - axis - border.along;
    double weight = crowding(geometry, contact, (side(across) + side(axis)) / 2);
    if (step != borders.end() && weight == 1) {
      weight = staircase_weight(metal_normal(step->seen, step->box), axis);
    }
    add_border(geometry, contact.substance, held * weight / side(across), response);
  }
  if (step != borders.end() || !has_conformal(cell)) return;

  // The surface crosses the face in a chord, and runs on at a slant between this face and the next.
  constexpr double kLeastSine = 0.2;
  const double chord = std::hypot((cut.lengths[0] - cut.lengths[2]) / side((axis + 2) % 3),
                                  (cut.lengths[1] - cut.lengths[3]) / side((axis + 1) % 3));
  const double cosine = metal_normal(cell, box)[axis];
  add_border(geometry, topmost_metal(geometry, cell).substance,
             chord / std::max(kLeastSine, std::sqrt(std::max(0.0, 1 - cosine * cosine))), response);
}

std::optional<Film> film_at(const Geometry& geometry, const Stack& stack, int axis,
                            const YeeIndex& edge) {
  Film film{stack.narrowed(cell_of(geometry, component_of(kElectric, axis), edge))};
  const Contact contact = contact_at(geometry, film.beneath, axis, edge);
  const Substance& substance = geometry.substances()[contact.substance];
  if (contact.opaque || contact.sheet == nullptr || !substance.surface ||
      !lets_through(substance)) {
    return std::nullopt;
  }
  std::erase_if(film.beneath.bodies, [&](const Body* body) {
    return geometry.substances()[body->substance].pec && flat_axes(body->shape->bounds()) == 1;
  });
  const int normal = flat_axis(contact.sheet->shape->bounds());
  // An edge on the rim stands for half a cell of the sheet.
  const double part = (contact.sides > 0 ? contact.sides : 2) / 4.0;
  const double height = geometry.grid()[normal].extent(Stagger::node, edge[normal]).size();
  film.constant = part * substance.surface->capacitance / (kVacuumPermittivity * height);
  film.conductivity = part * substance.surface->conductance / height;
  return film;
}

}  // namespace yeescope
